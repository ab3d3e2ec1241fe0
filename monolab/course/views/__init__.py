"""The widgets that every lesson uses. Each shows the record, so a cell can be run again."""

from monolab.course.views.cards import Callout, Feedback, code_html, note

__all__ = ["Callout", "Feedback", "code_html", "note"]
