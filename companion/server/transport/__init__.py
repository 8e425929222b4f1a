"""What lies between a socket and Flask: the port, the seal, threads, streams and encoding."""

__all__ = ["hosting", "presence"]
