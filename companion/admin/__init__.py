"""Looking after a box: its settings, network and self-test. Commands and pages both call it."""

__all__ = [
    "announcer",
    "backup_reminder",
    "backups",
    "config",
    "config_file",
    "config_mending",
    "config_template",
    "health",
    "jobs",
    "live_tester",
    "messages",
    "network",
    "notify",
    "password",
    "selftest",
    "selftest_faults",
    "settings_in_force",
    "system",
    "upkeep",
    "wifi_typing",
]
