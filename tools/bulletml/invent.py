#!/usr/bin/env python3
"""Writes random BulletML files for compare.py. They use the corners of the format that real barrages seldom reach."""

import argparse
import random
from pathlib import Path

LABELS = 4
AMOUNTS = ["absolute", "relative", "sequence"]


class Inventor:
    """Things of a level refer only to higher levels, so every barrage ends."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)

    def maybe(self, chance: float, text: str) -> str:
        return text if self.random.random() < chance else ""

    def number(self, tag: str, low: float, high: float, types: list[str] | None = None) -> str:
        value = round(self.random.uniform(low, high), 2)
        text = self.random.choice([f"{value}", f"{value}", f"({value})*$1", f"({value})*($rank+$2/2)", f"{value}-$rand/8"])
        kind = self.maybe(0.8, f' type="{self.random.choice(types)}"') if types else ""
        return f"<{tag}{kind}>{text}</{tag}>"

    def launch(self, chance: float) -> str:
        direction = self.number("direction", -100, 100, ["aim", *AMOUNTS])
        return self.maybe(chance, direction) + self.maybe(chance, self.number("speed", -0.2, 0.8, AMOUNTS))

    def reference(self, kind: str, level: int) -> str:
        params = "".join(self.number("param", 0.6, 1.3) for _ in range(self.random.randrange(3)))
        return f'<{kind}Ref label="{kind}{self.random.randrange(level + 1, LABELS + 1)}">{params}</{kind}Ref>'

    def action(self, level: int) -> str:
        if level < LABELS and self.random.random() < 0.4:
            return self.reference("action", level)
        return f"<action>{self.steps(level + 1, 3)}</action>"

    def bullet_body(self, level: int) -> str:
        count = self.random.choice([0, 0, 1, 1, 1, 2]) if level < LABELS else 0
        return self.launch(0.3) + "".join(self.action(level) for _ in range(count))

    def fire_body(self, level: int) -> str:
        if level < LABELS and self.random.random() < 0.5:
            return self.launch(0.7) + self.reference("bullet", level)
        return f"{self.launch(0.7)}<bullet>{self.bullet_body(level + 1)}</bullet>"

    def step(self, level: int) -> str:
        term = self.number("term", 0, 60)
        nested = ["repeat", "repeat", "action", "fireRef"] if level < LABELS else []
        match self.random.choice(["fire", "fire", "fire", "wait", "wait", "turn", "speed", "accel", "vanish", *nested]):
            case "fire":
                return f"<fire>{self.fire_body(level)}</fire>"
            case "fireRef":
                return self.reference("fire", level)
            case "wait":
                return self.number("wait", -3, 30)
            case "turn":
                return f"<changeDirection>{self.number('direction', -3, 3, ['aim', *AMOUNTS])}{term}</changeDirection>"
            case "speed":
                return f"<changeSpeed>{self.number('speed', -0.02, 0.04, AMOUNTS)}{term}</changeSpeed>"
            case "accel":
                axes = (self.maybe(0.7, self.number(axis, -0.03, 0.03, AMOUNTS)) for axis in ("horizontal", "vertical"))
                return f"<accel>{''.join(axes)}{term}</accel>"
            case "repeat":
                return f"<repeat>{self.number('times', 0, 5)}{self.action(level)}</repeat>"
            case "action":
                return self.action(level)
            case _:
                return self.maybe(0.3, "<vanish/>")

    def steps(self, level: int, most: int) -> str:
        return "\n".join(self.step(level) for _ in range(self.random.randint(1, most)))

    def barrage(self) -> str:
        parts = [f'<bulletml type="{self.random.choice(["vertical", "horizontal"])}">']
        parts.append(f'<action label="top">{self.steps(0, 8)}</action>')
        for level in range(1, LABELS + 1):
            parts.append(f'<action label="action{level}">{self.steps(level, 4)}</action>')
            parts.append(f'<fire label="fire{level}">{self.fire_body(level)}</fire>')
            parts.append(f'<bullet label="bullet{level}">{self.bullet_body(level)}</bullet>')
        return "\n".join([*parts, "</bulletml>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=300)
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    for seed in range(args.count):
        (args.folder / f"{seed}.xml").write_text(Inventor(seed).barrage())


if __name__ == "__main__":
    main()
