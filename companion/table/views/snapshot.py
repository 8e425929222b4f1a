"""The one exit for all that a viewer is sent."""

from msgspec import Struct

from companion.table.core import Evening

from .overview import Overview
from .permits import ASSISTANT, CONSOLE, TABLE, Permits, Viewer, on_screen
from .private import assistant_view, console_view, handover_views, seat_views
from .public import Subtitler, public_view
from .shapes import PrivateView, PublicView, SeatView

# A phone tells by the version that it has missed a view, so no two that it passes share one.
_HANDOVER_VERSIONS = 10**7


class View(Struct, frozen=True):
    version: int  # counts this viewer's changes alone, so a hidden one shows nowhere else
    public: PublicView  # one object for all viewers, the same one while nothing public changes
    private: PrivateView | None

    @property
    def seat(self) -> SeatView | None:
        """The private part, if this is a seat's view."""
        return self.private if self.private and "task" in self.private else None


class Snapshot(Struct, frozen=True):
    """All that leaves the table. Any thread may read one; none may change it."""

    overview: Overview
    permits: Permits
    views: dict[Viewer, View]


def take_snapshot(evening: Evening, text: Subtitler, last: Snapshot | None) -> Snapshot:
    """A view, or a part of one, that has not changed is the same object as in `last`."""
    old = last.views if last else {}
    public = public_view(evening, text)
    if old and public == old[TABLE].public:
        public = old[TABLE].public
    privates: dict[Viewer, PrivateView | None] = {
        TABLE: None,
        CONSOLE: console_view(evening),
        ASSISTANT: assistant_view(evening),
    }
    privates.update(seat_views(evening).items())
    views = {}
    for viewer, private in privates.items():
        view = old.get(viewer)
        if view and view.private == private:
            private = view.private
        if not view or view.public is not public or view.private is not private:
            view = View(
                (view or old.get(TABLE) or View(0, public, None)).version + 1, public, private
            )
        views[viewer] = view
    for number, screen in handover_views(evening).items():
        viewer, first = on_screen(number), (number + 1) * _HANDOVER_VERSIONS
        view = old.get(viewer)
        if not view or view.public is not public or view.private != screen:
            view = View(view.version + 1 if view else first + views[TABLE].version, public, screen)
        views[viewer] = view
    return Snapshot(Overview(evening), Permits(evening), views)
