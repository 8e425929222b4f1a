"""The box's web server: views go out to browsers, and their intents come in."""

__all__ = ["app", "client", "context", "links", "services", "text", "transport", "uploads"]
