"""The classic edition has no moves of its own to tell."""

from companion.editions.telling import OwnStory

STORY = OwnStory()
