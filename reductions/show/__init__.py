"""Chains, reports, sweeps and the graph of reductions, as HTML and pictures.

Data types reach these through `qfcore.base.showing`.
"""

FORMS = {
    "Chain": {
        "html": "reductions.show.html:chain_html",
        "latex": "reductions.show.html:size_latex",
        "picture": "reductions.show.gadgets:gadget_figure",
    },
    "Reduction": {"html": "reductions.show.html:chain_html"},
    "Catalogue": {"picture": "reductions.show.graph:draw_graph"},
    "Report": {
        "text": "reductions.show.english:report_text",
        "html": "reductions.show.html:report_html",
    },
    "BipartiteGraph": {"picture": "reductions.show.bipartite:bipartite_figure"},
    "SweepTable": {
        "html": "qfcore.show.html:prose_html",
        "picture": "reductions.show.sweep:draw",
        "text": "reductions.show.scores:sweep_text",
        "picture as latex": "reductions.show.scores:sweep_latex",
        "cactus": "reductions.show.sweep:cactus",
    },
}
