// A box with no internet does not know the date, so it takes it from a phone that it trusts.

/** This phone's time, in ISO 8601 with its zone. */
export function phoneTime() {
  const ahead = -new Date().getTimezoneOffset();
  const zone = (ahead < 0 ? "-" : "+") + new Date(Math.abs(ahead) * 60000).toISOString().slice(11, 16);
  return new Date(Date.now() + ahead * 60000).toISOString().slice(0, 19) + zone;
}
