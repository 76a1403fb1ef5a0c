"""The trained BiLSTM's forward pass in numpy, so that inference needs no TensorFlow."""

import numpy as np
from scipy.special import expit

# In the order of Keras's `get_weights`.
WEIGHT_NAMES = (
    "forward_kernel",
    "forward_recurrent",
    "forward_bias",
    "backward_kernel",
    "backward_recurrent",
    "backward_bias",
    "output_kernel",
    "output_bias",
)


def probabilities(steps: np.ndarray, weights: dict[str, np.ndarray]) -> np.ndarray:
    """For each sentence, the chance that it lies in a reference."""
    steps = steps.astype(np.float32)
    state = np.hstack(
        [_lstm(steps, weights, "forward"), _lstm(steps[:, ::-1], weights, "backward")]
    )
    return expit(state @ weights["output_kernel"] + weights["output_bias"])[:, 0]


def _lstm(steps: np.ndarray, weights: dict[str, np.ndarray], direction: str) -> np.ndarray:
    recurrent = weights[f"{direction}_recurrent"]
    driven = steps @ weights[f"{direction}_kernel"] + weights[f"{direction}_bias"]
    hidden = cell = np.zeros((len(steps), len(recurrent)), dtype=np.float32)
    for step in range(steps.shape[1]):
        admit, forget, candidate, emit = np.split(driven[:, step] + hidden @ recurrent, 4, axis=1)
        cell = expit(forget) * cell + expit(admit) * np.tanh(candidate)
        hidden = expit(emit) * np.tanh(cell)
    return hidden
