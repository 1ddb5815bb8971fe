"""Ranks with ASReview's default model. Reads the texts and each shuffle's decisions as JSON, and prints the orders."""

import json
import sys

import numpy as np
import pandas as pd
from asreview import ActiveLearningCycle
from asreview.models.models import get_ai_config


def main() -> None:
    asked = json.load(sys.stdin)
    cycle = ActiveLearningCycle.from_meta(get_ai_config()["value"])
    features, labels = cycle.transform(pd.DataFrame(asked["texts"])), np.array(asked["labels"], dtype=int)
    orders = []
    for decided in asked["decided"]:
        rest = np.setdiff1d(np.arange(len(labels)), decided)
        cycle.fit(features[decided], labels[decided])
        orders.append(rest[cycle.rank(features[rest])].tolist())
    json.dump(orders, sys.stdout)


if __name__ == "__main__":
    main()
