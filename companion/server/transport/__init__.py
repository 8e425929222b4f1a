"""What lies between a socket and Flask: the port, threads, streams and encoding."""

__all__ = ["hosting", "presence"]
