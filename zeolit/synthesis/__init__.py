"""From structure to synthesis elements: training, model files and prediction."""
