"""How a figure is shown beside its target. Bold marks a miss."""


def rate(figure: float) -> str:
    return f"{figure:,.0f}" if figure >= 20 else f"{figure:.1f}"


def at_least(figure: float, target: float) -> str:
    return _verdict(figure, target, met=figure >= target)


def at_most(figure: float, target: float) -> str:
    return _verdict(figure, target, met=figure <= target)


def _verdict(figure: float, target: float, *, met: bool) -> str:
    shown = f"{figure:.3g}" if figure < 100 else f"{figure:,.0f}"
    return f"{shown} (target {target})" if met else f"**{shown} (misses {target})**"
