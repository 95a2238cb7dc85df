"""Where the modules and names of earlier releases are now, so that old imports keep working."""

import importlib
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

# An old module, or an old name in it, and its place today. A name that is listed under no module
# is looked for in the module's new places.
MOVED = {
    "cli.main": "cli.group",
    "extractor.brackets": "extractor.syntax.brackets",
    "extractor.claims.entry:Entry": "extractor.claims.entry:DocEntry",
    "extractor.claims.hedge": "extractor.prose.stance extractor.claims.ownership",
    "extractor.claims.hedge:Stance": "extractor.prose.stance:Stance",
    "extractor.claims.hedge:is_plain_statement": "extractor.prose.stance:is_plain_statement",
    "extractor.claims.hedge:is_reader_s": "extractor.claims.ownership:is_reader_s",
    "extractor.claims.hedge:possessor": "extractor.prose.stance:possessor",
    "extractor.claims.hedge:shows_definition": "extractor.claims.ownership:shows_definition",
    "extractor.claims.hedge:stance": "extractor.prose.stance:stance",
    "extractor.claims.intent:may_plan": "extractor.prose.stance:may_plan",
    "extractor.claims.intent:surely_plans": "extractor.prose.stance:surely_plans",
    "extractor.claims.linked_block:Target": "extractor.claims.linked_block:TieTarget",
    "extractor.claims.mention:Mention": "extractor.claims.mention:NameMention",
    "extractor.claims.result:Outcome": "extractor.claims.result:StatedOutcome",
    "extractor.claims.result:Result": "extractor.claims.result:StatedResult",
    "extractor.claims.version_mention:Mention": "extractor.claims.version_mention:VersionMention",
    "extractor.comments": "extractor.syntax.comments",
    "extractor.expression": "extractor.syntax.expression",
    "extractor.import_scan": "extractor.syntax.import_scan",
    "extractor.import_scan:Found": "extractor.syntax.import_scan:ScannedImport",
    "extractor.isolation": "extractor.syntax.isolation",
    "extractor.layout": "extractor.prose.blocks",
    "extractor.manifests.manifest:canonical": "extractor.manifest_names:canonical",
    "extractor.outline": "extractor.syntax.outline",
    "extractor.parsing": "extractor.syntax.parsing",
    "extractor.sentences": "extractor.prose.sentences",
    "extractor.shapes": "extractor.syntax.shapes",
    "extractor.shapes:shape_of_phrase": "extractor.claims.result:shape_of_phrase",
    "extractor.signature": "extractor.syntax.signature",
    "extractor.units": "extractor.syntax.units",
    "extractor.value": "extractor.syntax.value",
    "extractor.value:Source": "extractor.syntax.value:NamedConstant",
    "hooks.agent_files": "hooks.agents.agent_files",
    "hooks.agent_hook": "hooks.agents.agent_hook",
    "hooks.artifacts": "hooks.ci.artifacts",
    "hooks.bases": "hooks.ci.bases",
    "hooks.claude": "hooks.agents.wiring",
    "hooks.event": "hooks.ci.event",
    "hooks.event:Event": "hooks.ci.event:CiEvent",
    "hooks.git_hook": "hooks.install.git_hook",
    "hooks.job": "hooks.ci.job",
    "hooks.job:Outcome": "hooks.ci.job:JobOutcome",
    "hooks.mcp_server": "hooks.agents.mcp_server",
    "hooks.pre_commit": "hooks.install.pre_commit",
    "hooks.scaffold": "hooks.install.scaffold",
    "hooks.source": "hooks.install.source",
    "hooks.source:Source": "hooks.install.source:InstallSource",
    "hooks.workflows": "hooks.install.workflows",
    "hooks.yaml_file": "hooks.install.yaml_file",
    "memory.admission": "memory.lessons.admission",
    "memory.briefing": "memory.retrieval.briefing",
    "memory.budget": "memory.retrieval.budget",
    "memory.cited_code": "memory.lessons.cited_code",
    "memory.claim_facts": "memory.facts.claim_facts",
    "memory.code_facts": "memory.facts.code_facts",
    "memory.conflicts": "memory.lessons.conflicts",
    "memory.corrections": "memory.facts.corrections",
    "memory.entry": "memory.facts.entry",
    "memory.entry:Entry": "memory.facts.entry:FactEntry",
    "memory.export": "memory.retrieval.export",
    "memory.gone_names": "memory.facts.gone_names",
    "memory.knowledge": "memory.facts.knowledge",
    "memory.lessons": "memory.lessons.trust",
    "memory.libraries": "memory.timeline.libraries",
    "memory.listing": "memory.facts.listing",
    "memory.merging": "memory.facts.merging",
    "memory.migrations": "memory.timeline.migrations",
    "memory.notes": "memory.facts.notes",
    "memory.organisation": "memory.lessons.organisation",
    "memory.project_facts": "memory.facts.project_facts",
    "memory.recall": "memory.retrieval.recall",
    "memory.records": "memory.lessons.records",
    "memory.relevance": "memory.retrieval.relevance",
    "memory.review": "memory.lessons.drift",
    "memory.secrets": "core.secrets",
    "memory.steps": "memory.timeline.steps",
    "memory.steps:Step": "memory.timeline.steps:FileStep",
    "memory.stories": "memory.facts.migration_facts",
    "memory.stories:Stories": "memory.facts.migration_facts:MigrationFacts",
    "memory.swaps": "memory.timeline.swaps",
    "memory.timeline": "memory.timeline.periods",
    "memory.traits": "memory.timeline.file_facts",
    "memory.traits:Trait": "memory.timeline.file_facts:FileFact",
    "memory.usage_facts": "memory.facts.usage_facts",
    "memory.warrants": "memory.lessons.warrants",
    "memory.warrants:Outcome": "memory.lessons.warrants:CheckOutcome",
    "memory.why": "memory.retrieval.why",
    "memory.why:Event": "memory.retrieval.why:FactEvent",
    "reports.agent_files:Target": "reports.agent_files:AgentFile",
    "reports.setting": "reports.context",
    "repository.departure": "repository.history.removed_tokens",
    "repository.departure:departed": "repository.history.removed_tokens:removed_tokens",
    "repository.history": "repository.history.line",
    "repository.ledger": "repository.history.index",
    "repository.ledger:Ledger": "repository.history.index:HistoryIndex",
    "repository.trail": "repository.history.sentences",
    "repository.trail:Trail": "repository.history.sentences:SentenceHistory",
    "repository.trail:Trails": "repository.history.sentences:SentenceTracker",
    "resolver.comparison": "resolver.changes.comparison",
    "resolver.defaults": "resolver.values.defaults",
    "resolver.defaults:Found": "resolver.values.defaults:DefaultSite",
    "resolver.floors": "resolver.project.floors",
    "resolver.gauges": "resolver.project.current_version",
    "resolver.gauges:Gauge": "resolver.project.current_version:CurrentVersion",
    "resolver.gauges:dependency_gauge": "resolver.project.current_version:dependency_version",
    "resolver.gauges:gauge_named": "resolver.project.current_version:version_named",
    "resolver.governing": "resolver.project.manifest_scope",
    "resolver.governing:governing": "resolver.project.manifest_scope:manifests_of",
    "resolver.lineage": "resolver.names.lineage",
    "resolver.names": "resolver.names.lookup",
    "resolver.own_version": "resolver.project.own_version",
    "resolver.packages": "resolver.names.packages",
    "resolver.places": "resolver.project.places",
    "resolver.reach": "resolver.names.reach",
    "resolver.reach:Step": "resolver.names.reach:Hop",
    "resolver.referents": "resolver.names.referents",
    "resolver.renames": "resolver.changes.renames",
    "resolver.shelf": "resolver.parse_cache",
    "resolver.shelf:Shelf": "resolver.parse_cache:ParseCache",
    "resolver.shifts": "resolver.changes.dependency_changes",
    "resolver.shifts:Shift": "resolver.changes.dependency_changes:DependencyChange",
    "resolver.symbols": "resolver.names.symbols",
    "resolver.usage": "resolver.names.usage",
    "resolver.values": "resolver.values.constants",
    "resolver.view:Setting": "resolver.view:RunContext",
    "validator.audit": "validator.engine.audit validator.engine.file_audit",
    "validator.awaiting": "validator.rules.promises._versions",
    "validator.base_policy": "validator.engine.base_policy",
    "validator.broken_manifests": "validator.engine.broken_manifests",
    "validator.bumps": "validator.rules.promises._bumps",
    "validator.bumps:needles": "validator.rules.promises._bumps:search_terms",
    "validator.conditions": "validator.rules.markers._conditions",
    "validator.dating": "validator.engine.dating",
    "validator.dating:trail_of": "validator.engine.dating:sentence_history",
    "validator.fix": "validator.engine.fix",
    "validator.gate": "validator.engine.gate",
    "validator.inquiry": "validator.engine.session",
    "validator.inquiry:Inquiry": "validator.engine.session:Session",
    "validator.leads": "validator.engine.history_search",
    "validator.leads:Leads": "validator.engine.history_search:HistorySearch",
    "validator.memo": "validator.engine.audit_cache",
    "validator.memo:Memo": "validator.engine.audit_cache:AuditCache",
    "validator.policy": "validator.engine.policy",
    "validator.rule:Needle": "validator.rule:SearchTerm",
    "validator.rules.awaited_name": "validator.rules.promises.awaited_name",
    "validator.rules.awaited_name:wakes": "validator.rules.promises.awaited_name:search_terms",
    "validator.rules.code_changed": "validator.rules.prose.code_changed",
    "validator.rules.copied_comment": "validator.rules.prose.copied_comment",
    "validator.rules.date_passed": "validator.rules.promises.date_passed",
    "validator.rules.exception_gone": "validator.rules.signatures.exception_gone",
    "validator.rules.if_change": "validator.rules.markers.if_change",
    "validator.rules.if_change:Tie": "validator.rules.markers.if_change_unresolved:Tie",
    "validator.rules.if_change:judge_change": "validator.rules.markers.if_change:judge",
    "validator.rules.if_change:judge_tie": "validator.rules.markers.if_change_unresolved:judge",
    "validator.rules.if_change:read": "validator.rules.markers.if_change_unresolved:read",
    "validator.rules.if_change:wakes": (
        "validator.rules.markers.if_change_unresolved:search_terms"
    ),
    "validator.rules.impossible_result": "validator.rules.signatures.impossible_result",
    "validator.rules.input_gone": "validator.rules.signatures.parameter_gone_given",
    "validator.rules.literal_changed": "validator.rules.values.value_changed_literal",
    "validator.rules.local_symbol_gone": "validator.rules.references.missing_symbol_local",
    "validator.rules.local_symbol_gone:wakes": (
        "validator.rules.references.missing_symbol_local:search_terms"
    ),
    "validator.rules.marker": "validator.rules.markers.marker_met",
    "validator.rules.marker:judge_met": "validator.rules.markers.marker_met:judge",
    "validator.rules.marker:judge_unresolved": "validator.rules.markers.marker_unresolved:judge",
    "validator.rules.marker:wakes": "validator.rules.markers.marker_met:search_terms",
    "validator.rules.migration_done": "validator.rules.promises.migration_done",
    "validator.rules.migration_done:Extent": "validator.rules.promises._moved_code:Extent",
    "validator.rules.migration_done:wakes": (
        "validator.rules.promises.migration_done:search_terms"
    ),
    "validator.rules.missing_command": "validator.rules.references.missing_command",
    "validator.rules.missing_command:wakes": (
        "validator.rules.references.missing_command:search_terms"
    ),
    "validator.rules.missing_file": "validator.rules.references.missing_file",
    "validator.rules.missing_file:wakes": "validator.rules.references.missing_file:search_terms",
    "validator.rules.missing_module": "validator.rules.references.missing_module",
    "validator.rules.missing_module:judge_drift": (
        "validator.rules.references.missing_module:judge"
    ),
    "validator.rules.missing_module:judge_link": (
        "validator.rules.references.unknown_name_module:judge"
    ),
    "validator.rules.missing_module:wakes": (
        "validator.rules.references.missing_module:search_terms"
    ),
    "validator.rules.missing_setting": "validator.rules.references.missing_setting",
    "validator.rules.missing_setting:wakes": (
        "validator.rules.references.missing_setting:search_terms"
    ),
    "validator.rules.missing_symbol": "validator.rules.references.missing_symbol",
    "validator.rules.missing_symbol:wakes": (
        "validator.rules.references.missing_symbol:search_terms"
    ),
    "validator.rules.parameter_gone": "validator.rules.signatures.parameter_gone",
    "validator.rules.parameter_gone:judge_stray": (
        "validator.rules.signatures.stray_parameter:judge"
    ),
    "validator.rules.required_parameter": "validator.rules.signatures.required_parameter",
    "validator.rules.returns_nothing": "validator.rules.signatures.returns_nothing",
    "validator.rules.todo_done": "validator.rules.promises.todo_done",
    "validator.rules.undeclared_exception": "validator.rules.signatures.undeclared_exception",
    "validator.rules.unknown_attribute": "validator.rules.signatures.unknown_attribute",
    "validator.rules.unknown_choice": "validator.rules.values.unknown_choice",
    "validator.rules.unknown_name": "validator.rules.references.unknown_name",
    "validator.rules.unknown_parameter": "validator.rules.signatures.unknown_parameter",
    "validator.rules.value_changed": "validator.rules.values.value_changed",
    "validator.rules.value_changed:wakes": "validator.rules.values.value_changed:search_terms",
    "validator.rules.version_promise": "validator.rules.promises._version_rule",
    "validator.rules.version_promise:wakes": (
        "validator.rules.promises._version_rule:search_terms"
    ),
    "validator.rules.word_left": "validator.rules.prose.word_left",
    "validator.rules.word_left:wakes": "validator.rules.prose.word_left:search_terms",
    "validator.rules.wrong_amount": "validator.rules.values.wrong_value_amount",
    "validator.rules.wrong_default": "validator.rules.values.wrong_default",
    "validator.rules.wrong_default:Binding": "validator.rules.values.default_changed:Binding",
    "validator.rules.wrong_default:bind": "validator.rules.values.default_changed:bind",
    "validator.rules.wrong_default:judge_alone": "validator.rules.values.wrong_default:judge",
    "validator.rules.wrong_default:suspect": "validator.rules.values.default_changed:suspect",
    "validator.rules.wrong_default:wakes": "validator.rules.values.wrong_default:search_terms",
    "validator.rules.wrong_opener": "validator.rules.references.wrong_opener",
    "validator.rules.wrong_result": "validator.rules.signatures.wrong_result",
    "validator.rules.wrong_result:Binding": "validator.rules.signatures.result_changed:Binding",
    "validator.rules.wrong_result:Kind": "validator.rules.signatures.result_changed:Kind",
    "validator.rules.wrong_result:bind_kind": "validator.rules.signatures.result_changed:bind",
    "validator.rules.wrong_result:judge_kind": "validator.rules.signatures.result_changed:judge",
    "validator.rules.wrong_result:read_kind": "validator.rules.signatures.result_changed:read",
    "validator.rules.wrong_result:suspect_kind": (
        "validator.rules.signatures.result_changed:suspect"
    ),
    "validator.rules.wrong_type": "validator.rules.signatures.wrong_type",
    "validator.rules.wrong_unit": "validator.rules.values.wrong_unit",
    "validator.rules.wrong_value": "validator.rules.values.wrong_value",
    "validator.suspicion": "validator.engine.candidate",
    "validator.suspicion:Suspicion": "validator.engine.candidate:Candidate",
    "validator.waking": "validator.engine.affected_comments",
    "validator.waking:woken_statements": "validator.engine.affected_comments:affected_statements",
}
_PACKAGE = f"{__package__}."
_OLD_MODULES = {old.partition(":")[0] for old in MOVED}


class _OldModule(ModuleType):
    """Looks up a name that it lacks in the table."""

    def __getattr__(self, name: str) -> Any:
        old = self.__name__.removeprefix(_PACKAGE)
        places = MOVED.get(f"{old}:{name}") or MOVED.get(old, "")
        # A package's own modules are asked for by name before they are imported.
        is_own = name.startswith("__") or PathFinder.find_spec(name, vars(self).get("__path__", []))
        for place in () if is_own else places.split():
            module, _, new_name = place.partition(":")
            found = vars(importlib.import_module(_PACKAGE + module))
            if (new_name or name) in found:
                return found[new_name or name]
        if f"{old}.{name}" in MOVED and not is_own:
            return importlib.import_module(f"{self.__name__}.{name}")
        raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")


class _Loader(SourceFileLoader):
    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _OldModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        if self.path:
            super().exec_module(module)


def find_spec(name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
    """Makes this module a finder for `sys.meta_path`."""
    if not name.startswith(_PACKAGE) or name.removeprefix(_PACKAGE) not in _OLD_MODULES:
        return None
    spec = PathFinder.find_spec(name, path) or ModuleSpec(name, None)
    spec.loader = _Loader(name, spec.origin or "")
    return spec
