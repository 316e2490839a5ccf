"""English, HTML and pictures. Nothing here is imported until something is shown.

A **form** is one way to show a value. Data types reach theirs through `qfcore.base.showing`.
"""

FORMS = {
    "Game": {
        "text": "qfcore.transcript.writer:transcript",
        "html": "qfcore.show.html:game_html",
        "picture": "qfcore.show.pictures.game:game_figure",
        "picture as latex": "qfcore.show.typeset:game_latex",
    },
    "Witness": {
        "html": "qfcore.show.html:witness_html",
        "picture": "qfcore.show.pictures.witness:witness_figure",
    },
    "Result": {
        "headline": "qfcore.show.english.verdict:headline",
        "text": "qfcore.show.english.verdict:explain",
        "html": "qfcore.show.html:result_html",
        "picture": "qfcore.show.pictures.network:network_figure",
        "picture as latex": "qfcore.show.typeset:result_latex",
    },
    "VariantResult": {
        "headline": "qfcore.show.english.variants:headline",
        "text": "qfcore.show.english.variants:explain",
        "picture": "qfcore.show.english.variants:no_picture",
    },
    "State": {
        "text": "qfcore.show.english.grid:state_text",
        "html": "qfcore.show.html:state_html",
        "picture": "qfcore.show.pictures.state:state_figure",
        "picture as latex": "qfcore.show.typeset:state_latex",
    },
    "Odds": {
        "text": "qfcore.show.english.odds:odds_text",
        "html": "qfcore.show.html:prose_html",
        "picture": "qfcore.show.pictures.odds:odds_figure",
    },
    "Reason": {
        "text": "qfcore.show.english.reason:reason_text",
        "html": "qfcore.show.html:prose_html",
    },
    "Advice": {"html": "qfcore.show.html:prose_html"},
    "StrategyCertificate": {"text": "qfcore.show.english.strategy_claims:claims_text"},
    "Solution": {
        "headline": "qfcore.show.english.strategy:headline",
        "text": "qfcore.show.english.strategy:solution_text",
        "html": "qfcore.show.english.strategy:solution_html",
    },
}
