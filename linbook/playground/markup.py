"""The playground's HTML: complete at its opening frame, and disabled until the script runs.

`data-figure` and `data-part` are the hooks that docs/figures.md lists.
"""

from collections.abc import Mapping
from html import escape

from linbook.interactive.controls import Slider, number
from linbook.interactive.page import script_json
from linbook.language import tr
from linbook.playground import plots, scene

CLASS_INDICES = range(len(scene.START))


def _radios(name: str, label: str, options: Mapping[str, str], start: str, style: str) -> str:
    """A named group of radio buttons. The options' texts are HTML."""
    buttons = "".join(
        f'<label><input type="radio" name="{name}" value="{value}" disabled'
        f"{' checked' if value == start else ''}><span>{text}</span></label>"
        for value, text in options.items()
    )
    hook = "" if name == "tool" else ' data-part="setting"'  # the tool is no part of the view
    return (
        f'<div class="{style} pg-{name}" role="radiogroup" aria-label="{escape(label)}"{hook}>'
        f'<span class="pg-label">{escape(label)}</span>{buttons}</div>'
    )


def _class_name(k: int) -> str:
    """The class's shape and number, which a screen reader gives as "class 1"."""
    spoken = escape(tr("class {k}").format(k=k + 1))
    return (
        f'{plots.marker(k)}<span aria-hidden="true">{k + 1}</span>'
        f'<span class="pg-spoken">{spoken}</span>'
    )


def _presets() -> str:
    choice = scene.preset_choice()
    options = dict(zip(choice.values, map(escape, choice.texts), strict=True))
    return _radios(choice.name, choice.label, options, scene.OPENING, "pg-pills")


def _tools() -> str:
    options = {str(k): _class_name(k) for k in CLASS_INDICES}
    options |= {"remove": escape(tr("remove")), "read": escape(tr("read"))}
    return _radios("tool", tr("Click"), options, "0", "pg-pills")


def _tabs() -> str:
    options = {"regions": escape(tr("Decision regions"))}
    for k in CLASS_INDICES:
        spoken = escape(tr("probability of class {k}").format(k=k + 1))
        options[str(k)] = (
            f'{plots.marker(k)}<span aria-hidden="true">p{"₁₂₃"[k]}</span>'
            f'<span class="pg-spoken">{spoken}</span>'
        )
    return _radios("view", tr("View"), options, "regions", "pg-tabs")


def _slider(slider: Slider) -> str:
    label, text = escape(slider.label), escape(slider.texts[slider.start])
    return (
        f'<div class="pg-slider"><span class="pg-label">{label}</span>'
        f'<input type="range" name="{slider.name}" min="0" max="{len(slider.values) - 1}" '
        f'value="{slider.start}" aria-label="{label}" aria-valuetext="{text}" '
        f'data-part="setting" disabled><b>{text}</b></div>'
    )


def _buttons() -> str:
    labels = {"run": tr("Start"), "step": tr("One step"), "restart": tr("Reset")}
    hooks = {"run": ' data-part="play"'}
    return "".join(
        f'<button type="button" name="{name}"{hooks.get(name, "")} disabled>{escape(text)}</button>'
        for name, text in labels.items()
    )


def _readout(first: scene.Opening) -> str:
    share = tr("{correct} of {total}").format(correct=first.correct, total=len(first.points))
    items = [
        ("steps", tr("step"), "0"),
        ("loss", tr("loss"), number(first.loss, 4)),
        ("correct", tr("correct"), share),
    ]
    return "".join(
        f'<div class="pg-{name}"><span>{escape(label)}</span> <b>{escape(text)}</b></div>'
        for name, label, text in items
    )


def _weights() -> str:
    head = "".join(f'<th scope="col">{escape(h)}</th>' for h in (tr("class"), "w₁", "w₂", "b"))
    rows = "".join(
        f'<tr><th scope="row">{_class_name(k)}</th>'
        + "".join(f'<td><data value="{w:g}">{number(w, 3)}</data></td>' for w in scene.START[k])
        + "</tr>"
        for k in CLASS_INDICES
    )
    return (
        f'<table class="pg-weights" data-part="table" '
        f'aria-label="{escape(tr("Weights and bias of each class"))}">'
        f"<thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>"
    )


def _stage(first: scene.Opening) -> str:
    """The plane, its tooltip, and the key to whichever view it shows."""
    description = tr("The plane, with points of three classes and the model's predictions.")
    keys = tr(
        "Arrow keys move, N finds the next point, 1 to 3 choose a class, "
        "Enter clicks, Delete removes."
    )
    bars = "".join(
        f'<div class="pg-class-{k}">{plots.marker(k)}p{"₁₂₃"[k]}<i></i><b></b></div>'
        for k in CLASS_INDICES
    )
    return (
        f'<div class="pg-stage" role="img" aria-label="{escape(description)}" '
        f'aria-description="{escape(keys)}" data-part="picture">{plots.plane(first.points)}'
        f'<div class="pg-tip" aria-hidden="true" hidden><span></span>{bars}</div></div>'
        f'<div class="pg-key"><span class="pg-caption">'
        f"{escape(tr('Each region shows its most probable class.'))}</span>"
        f'<span class="pg-scale" hidden>{escape(tr("probability"))} 0<span></span>1'
        f"<i></i>{number(0.5)}</span>"
        f'<span class="pg-keys" aria-hidden="true">{escape(keys)}</span></div>'
    )


def _data() -> dict[str, object]:
    return {
        "start": scene.START.tolist(),
        "presets": {name: points.tolist() for name, points in scene.presets().items()},
        "sliders": {s.name: {"values": s.values, "texts": s.texts} for s in scene.sliders()},
        "words": scene.words(),
        "reach": scene.REACH,
        "edge": plots.EDGE,
        "rim": plots.RIM,
        "shapes": plots.SHAPES,
        "curve": plots.CURVE,
    }


def playground_html(anchor: str | None) -> str:
    """The playground without its style and script. With an anchor, it offers a link to itself."""
    first = scene.opening()
    identity = link = ""
    if anchor is not None:
        identity = f' id="{escape(anchor)}"'
        text = escape(tr("Link to this view"))
        link = f'<a class="pg-link" href="#{escape(anchor)}" data-part="link">{text}</a>'
    # Being a form keeps its radio groups apart from another playground's. The last attribute
    # stops JupyterLab from taking the keys as its own commands.
    return (
        f'<form class="lb-playground mathjax_ignore"{identity} data-figure autocomplete="off" '
        f'data-lm-suppress-shortcuts="true"><div class="pg-bar">{_presets()}{_tools()}</div>'
        f'<div class="pg-left">{_tabs()}{_stage(first)}</div>'
        f'<div class="pg-right"><div class="pg-descent"><div class="pg-buttons">{_buttons()}</div>'
        f"{''.join(map(_slider, scene.sliders()))}</div>"
        f'<div class="pg-readout" data-part="readout">{_readout(first)}</div>'
        f"{plots.loss_curve(first.loss)}{_weights()}"
        f'<div class="pg-foot"><div class="pg-note" role="status"></div>{link}</div>'
        f'</div><div class="pg-spoken pg-voice" role="status"></div>'
        f'<script type="application/json">{script_json(_data())}</script></form>'
    )
