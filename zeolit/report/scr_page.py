"""The page of an SCR model: parity plots, SHAP values, correlations and a t-SNE map."""

import numpy as np
import xgboost
from matplotlib.figure import Figure
from sklearn.manifold import TSNE

from zeolit.arrays import Floats
from zeolit.report import model_figures
from zeolit.report.figures import styled
from zeolit.report.html import write_page
from zeolit.resources import File
from zeolit.rows import to_frame
from zeolit.scr.model import BASELINE, ScrModel

_CORRELATED, _MOST_RECORDS = 30, 2000


def scr_report(model: ScrModel, path: File) -> None:
    """Write a page that opens offline."""
    some = np.arange(0, len(model.records), len(model.records) // _MOST_RECORDS + 1)
    features = model.encoder.features(model.routes.part(some)).astype(float)
    shap = model.booster.predict(xgboost.DMatrix(features), pred_contribs=True)[:, :-1]
    # For drawing only, an unknown value stands at its column's mean.
    unknown = np.ma.masked_invalid(features)
    filled = np.where(np.isnan(features), unknown.mean(axis=0).filled(0), features)
    order = [n for n in np.argsort(-np.abs(shap).mean(axis=0)) if np.ptp(filled[:, n]) > 1e-6]
    names, filled = [model.encoder.names[n] for n in order], filled[:, order]
    reasons = to_frame(
        {"element": model.target, "feature": name, "values": values, "shap": shap[:, n]}
        for name, values, n in zip(names, filled.T, order, strict=True)
    )
    reasons.attrs["label"] = "SHAP value; a dot is a record"
    with styled():
        figures = {"parity": _parity(model)}
        if len(order) > 1:
            figures["shap"] = model_figures.summary(reasons)
            figures["correlations"] = _correlations(filled[:, :_CORRELATED], names[:_CORRELATED])
            figures["map"] = _map(filled, model.values[some], model)
    write_page(path, "scr", model=model, scores=model.scores().to_dict("records"), figures=figures)


def _parity(model: ScrModel) -> Figure:
    panels = {f"{name}, held out": x for name, x in model.held_out.items() if name != BASELINE}
    panels[f"{model.learner}, on its own training records"] = model.predict(model.routes)
    figure = Figure(figsize=(10, 3.5))
    for axes, (title, predicted) in zip(figure.subplots(1, 3), panels.items(), strict=True):
        axes.axline((0, 0), (1, 1), color="0.6", lw=0.8)
        axes.scatter(model.values, predicted, 8, alpha=0.5, lw=0)
        axes.set(title=title, xlabel=f"reported {model.target}", ylabel="predicted")
    return figure


def _correlations(features: Floats, names: list[str]) -> Figure:
    figure = Figure(figsize=(8, 7))
    axes = figure.subplots()
    image = axes.imshow(np.corrcoef(features.T), cmap="coolwarm", vmin=-1, vmax=1)
    axes.set_xticks(range(len(names)), names, rotation=90)
    axes.set_yticks(range(len(names)), names)
    figure.colorbar(image, label="Pearson's r", shrink=0.6)
    return figure


def _map(features: Floats, values: Floats, model: ScrModel) -> Figure:
    standard = (features - features.mean(axis=0)) / features.std(axis=0)
    perplexity = min(30, len(features) / 4)
    points = TSNE(perplexity=perplexity, random_state=model.seed).fit_transform(standard)
    figure = Figure(figsize=(7, 5))
    axes = figure.subplots()
    figure.colorbar(axes.scatter(points[:, 0], points[:, 1], 12, values), label=model.target)
    axes.set(xticks=[], yticks=[])
    return figure
