from nlg_pipeline.insights.figures import Finding, finding
from nlg_pipeline.insights.level import level_findings
from nlg_pipeline.insights.study import Study


def ranked_findings(study: Study) -> list[Finding]:
    if not study.has_data or study.cell.value is None:
        return [finding("empty", 100)]
    return [f for f in level_findings(study) if f.kind in ("level", "change")]
