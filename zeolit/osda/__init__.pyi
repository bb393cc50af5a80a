from .designing import Designs as Designs
from .designing import design as design
from .filters import Filters as Filters
from .model import OsdaModel as OsdaModel
from .paper import PaperSettings as PaperSettings
from .prediction import predict as predict
from .training import train as train
