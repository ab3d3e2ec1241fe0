"""The widgets that every lesson uses. Each shows the record, so running a cell again loses nothing."""

from monolab.course.views.cards import Callout, Feedback, code_html, note

__all__ = ["Callout", "Feedback", "code_html", "note"]
