"""What the table remembers, and a change to it that is not yet saved."""

__all__ = ["cues", "draft", "evening", "names", "phones", "presets", "saving", "settings", "step"]
