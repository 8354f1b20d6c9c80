from .branches import forcing as forcing
from .errors import InputError as InputError
from .errors import LimitError as LimitError
from .errors import exit_status as exit_status
from .files import atomic_write as atomic_write
from .progress import progress_bar as progress_bar
from .text import printable as printable
