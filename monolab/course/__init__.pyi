from .classdata.tally import read_tally as read_tally
from .lessons import open_lesson as open_lesson
