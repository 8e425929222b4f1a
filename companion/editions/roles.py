"""The roles of all editions. Each edition's `cast` says which it deals."""

from enum import StrEnum


class Role(StrEnum):
    KESSLER = "kessler"
    REINHART = "reinhart"
    GESTAPO = "gestapo"
    CURTIS = "curtis"
    RESCUER = "rescuer"
    DOCTOR = "doctor"
    PILOT = "pilot"
    CUSTOMER = "customer"
