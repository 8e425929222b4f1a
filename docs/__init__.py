"""The manual, installed inside `companion` so that the box can serve it."""
