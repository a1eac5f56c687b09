"""The experiments on roadmaps, and their own options."""

from dataclasses import dataclass

from citetree.schema.settings import Settings, between

EXPERIMENTS = {
    "embeddings": "Table 3: how well embeddings agree with the papers' neighbourhoods.",
    "tracks": "Table 4: co-mention hit rates and the spanning-tree score of each clustering.",
    "labels": "Table 5: how near labels stand to their papers in a full text, and their overlap.",
    "importance": "Table 6: importance against readers' clicks, or against influence labels.",
    "recommendations": "Table 7: the reward of a trained policy, and of the nearest embeddings.",
    "times": "Table 8: the seconds that each stage takes, with no vector cached.",
}


@dataclass(frozen=True)
class EvaluationSettings(Settings):
    sample: int = between(1, 10_000, default=20)
    simulate: int = between(0, 100_000, default=0)
