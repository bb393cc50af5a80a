from .estimating import estimate as estimate
from .identifying import identify as identify
from .identifying import overlay as overlay
from .pattern import Pattern as Pattern
from .peak_lists import peaks as peaks
from .reading import read_pattern as read_pattern
from .reading import read_patterns as read_patterns
from .simulation import simulate as simulate
