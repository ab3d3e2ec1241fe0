"""Every feature of the server. Their tables are made, and their tabs shown, in this order."""

from monolab.server import comments, enrolment, joining, managing, pacing, syncing
from monolab.server.dashboard import watching
from monolab.server.grading import keeping
from monolab.server.quizzes import giving, taking
from monolab.server.tables import messages as tables

FEATURES = (
    enrolment.feature,
    joining.feature,
    syncing.feature,
    managing.feature,
    pacing.feature,
    watching.feature,
    giving.feature,
    taking.feature,
    comments.feature,
    keeping.feature,
    tables.feature,
)
