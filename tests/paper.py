"""Checking a drawn page by matplotlib's own measure of its texts."""

from itertools import combinations


def assert_tidy(page):
    """No text leaves the page or runs into another."""
    page.paper.set_dpi(288)
    boxes = [
        (text.get_text(), text.get_window_extent().padded(-3)) for text in page.paper.texts if text.get_text().strip()
    ]
    assert [text for text, box in boxes if not all(page.paper.bbox.contains(*corner) for corner in box.corners())] == []
    assert [(first, second) for (first, one), (second, other) in combinations(boxes, 2) if one.overlaps(other)] == []
