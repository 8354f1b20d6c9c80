from .formats import FORMATS as FORMATS
from .reading import FileCounts as FileCounts
from .reading import read as read
