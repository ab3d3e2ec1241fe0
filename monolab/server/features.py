"""Every feature of the server. Their tables are made, and their tabs shown, in this order."""

from monolab.server import enrolment, joining, managing, syncing
from monolab.server.tables import messages as tables

FEATURES = (
    enrolment.feature,
    joining.feature,
    syncing.feature,
    managing.feature,
    tables.feature,
)
