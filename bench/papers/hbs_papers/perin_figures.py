"""Figures 2 and 3 of Perin et al.: the mean digit of a digest, and how far a search moves it."""

from math import sqrt
from statistics import NormalDist, fmean, pstdev

from . import perin_printed as printed
from .output import Context
from .perin_cases import Case, count

W = 16
DIGITS = 256 // W
LARGEST = 2**W - 1
# Of the mean of independent, uniform digits.
MODEL = NormalDist(LARGEST / 2, sqrt((4**W - 1) / 12 / DIGITS))


def mean_digits(context: Context, tries: int, messages: int) -> list[float]:
    steps = count(context, "steps", Case("fast_verify", W, tries, "zeros"), messages)
    return [LARGEST - each / DIGITS for each in steps["digest_steps"]]


def write_figure_2(context: Context) -> None:
    means = mean_digits(context, 1, 2**16)
    with context.plot("perin-figure-2", height=3.2) as figure:
        axes = figure.subplots()
        density, edges, _ = axes.hist(
            means, bins=50, density=True, histtype="stepfilled", label=f"{len(means):,} digests"
        )
        axes.plot(edges, [MODEL.pdf(edge) for edge in edges], label="Normal distribution")
        axes.set(xlabel=f"Mean digit of a digest (w = {W})", ylabel="Density")
        axes.legend()
    bins = zip(edges, edges[1:], density, strict=False)
    context.write_csv(
        "perin-figure-2",
        ["from", "to", "density"],
        ([f"{low:.1f}", f"{high:.1f}", f"{value:.4e}"] for low, high, value in bins),
    )
    context.write_table(
        "perin-figure-2",
        ["Mean digit", "Measured", "Uniform digits"],
        [
            ["Mean", f"{fmean(means):,.1f}", f"{MODEL.mean:,.1f}"],
            ["Standard deviation", f"{pstdev(means):,.1f}", f"{MODEL.stdev:,.1f}"],
        ],
    )


def model_percent(sigmas: int, tries: float) -> float:
    """The chance that some try lies so many standard deviations above the mean."""
    return 100 * (1 - float(NormalDist().cdf(sigmas) ** tries))


def write_figure_3(context: Context, messages: int) -> None:
    all_tries = (1, 2, 5, 10, 25, 50, 100, 200, 500, 1000, 3500)
    percent: dict[tuple[int, int], float] = {}
    for tries in all_tries:
        means = mean_digits(context, tries, messages)
        for sigmas in printed.THRESHOLDS:
            bar = MODEL.mean + sigmas * MODEL.stdev
            percent[sigmas, tries] = 100 * fmean(mean > bar for mean in means)

    def row(sigmas: int, tries: int) -> list[object]:
        measured, model = percent[sigmas, tries], model_percent(sigmas, tries)
        return [sigmas, tries, f"{measured:.1f}", f"{model:.1f}"]

    header = ["sigmas", "R", "measured_percent", "normal_percent"]
    context.write_csv("perin-figure-3", header, (row(*key) for key in sorted(percent)))
    context.write_table(
        "perin-figure-3",
        ["Standard deviations", "R", "Reached, %", "Normal model, %", "Printed, %"],
        ([*row(*key), printed.THRESHOLD_PERCENT] for key in printed.THRESHOLDS.items()),
    )
    with context.plot("perin-figure-3", height=3.6) as figure:
        axes = figure.subplots()
        smooth = [10 ** (step / 20) for step in range(81)]
        for number, (sigmas, threshold) in enumerate(printed.THRESHOLDS.items()):
            colour = f"C{number}"
            axes.plot(smooth, [model_percent(sigmas, tries) for tries in smooth], color=colour)
            measured = [percent[sigmas, tries] for tries in all_tries]
            axes.plot(all_tries, measured, "os^"[number], color=colour, label=f"{sigmas} s.d.")
            axes.axvline(threshold, color=colour, linestyle=":")
        axes.set(xscale="log", xlabel="Tries, R", ylabel="Searches that get so far, %")
        axes.set_title("Points: measured. Curves: the normal model. Dotted lines: the paper's R.")
        axes.legend(loc="upper left")
