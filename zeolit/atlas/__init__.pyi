from .fitting import fit as fit
from .known_sites import precedents as precedents
from .learning_curves import curves as curves
from .mapping import Cloud as Cloud
from .mapping import cloud as cloud
from .model import AtlasModel as AtlasModel
from .prediction import predict as predict
