from .detection import Detection as Detection
from .detection import detect as detect
from .recovery import Group as Group
from .recovery import Recovery as Recovery
from .recovery import recover as recover
from .sampling import PlantedHypergraph as PlantedHypergraph
from .sampling import sample_hpc as sample_hpc
