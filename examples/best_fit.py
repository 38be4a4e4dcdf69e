"""Finds the batch and the number of chips that train a model fastest for each chip, among those that fit."""

import ipucost

# A Transformers config object, or the path of a config.json, would do as well.
config = {"model_type": "bert", "hidden_size": 1024, "num_hidden_layers": 24, "num_attention_heads": 16}

rows = ipucost.sweep(
    "model",
    over={"pipeline": [1, 2, 4, 8], "batch": [1, 2, 4, 8, 16, 32]},
    config=config,
    seq=128,
    type="half",
    partials="half",
    optimizer="adam",
    memory_proportion=0.2,
)

fitting = [row for row in rows if row["verdict"] == "fits"]
best = max(fitting, key=lambda row: row["samples_per_second"] / row["pipeline"])
print(f"{len(fitting)} of {len(rows)} configurations fit.")
print(f"The best is a batch of {best['batch']} on {best['pipeline']} chips.")
print(f"It trains {best['samples_per_second']:,.0f} samples a second.")
