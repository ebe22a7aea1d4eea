"""Phase II of the default detector, with its verdicts remembered."""

import marshal
from collections.abc import Callable, Collection, Sequence
from functools import cached_property, lru_cache

from reqlint.cache import Cache, key_of
from reqlint.entities.analysis import Analysis, analyse
from reqlint.entities.tagger import load_tagger, tagger_version
from reqlint.model import Rule, Statement, Verdict
from reqlint.progress import Progress
from reqlint.rules import judging
from reqlint.rules.pair import Opinion, Pair
from reqlint.rules.question import question_about
from reqlint.settings import Settings
from reqlint.verifier import Verifier
from reqlint.versions import code_version

SAVE_EVERY = 400
REMEMBERED_ANALYSES = 4096
ASKING_CODE = "verifier.py", "rules/tokens.py", "entities/opposites.py", "words.py"

Statements = tuple[Statement, Statement]
Similarities = Callable[[Sequence[Statements]], list[float]]


class Judge:
    def __init__(
        self,
        settings: Settings,
        similarities: Similarities,
        encoder_version: str,
        cache: Cache,
        progress: Progress,
    ) -> None:
        self._settings = settings
        self._similarities = similarities
        self._encoder_version = encoder_version
        self._cache = cache
        self._progress = progress
        self._verifier = Verifier(settings.verifier_folder)
        self._known: dict[Statements, Verdict | None] = {}

    @cached_property
    def version(self) -> str:
        code = code_version("entities", "rules", "detectors/judge.py", "verifier.py", "model.py")
        tagger = tagger_version(self._settings.ner_model)
        models = self._encoder_version + self._verifier.version + tagger
        return key_of(code, models, repr(self._settings.thresholds)).hex()

    def pair(self, statements: Statements) -> Pair:
        return Pair(
            statements, (self._analyse(statements[0].text), self._analyse(statements[1].text))
        )

    def opinions(self, pairs: Sequence[Pair]) -> list[Opinion]:
        """The verifier's answers, which outlast a change of thresholds."""
        questions = [question_about(pair) for pair in pairs]
        version = self._verifier.version + code_version(*ASKING_CODE)
        keys = [
            key_of("opinion", version, repr(sorted((each, each.swapped())))) for each in questions
        ]
        saved = self._cache.get(keys)
        missing = {key: each for key, each in zip(keys, questions, strict=True) if key not in saved}
        answers = zip(missing, self._verifier.answer(list(missing.values())), strict=True)
        fresh = {key: marshal.dumps(tuple(opinion)) for key, opinion in answers}
        self._cache.put(fresh)
        return [Opinion(*marshal.loads(saved.get(key) or fresh[key])) for key in keys]

    def verdicts(self, pairs: Collection[Statements]) -> dict[Statements, Verdict]:
        """For those of the pairs that clash. The sides of each must be in sorted order."""
        keys = {
            pair: key_of("verdict", self.version, repr(pair))
            for pair in pairs
            if pair not in self._known
        }
        saved = self._cache.get(list(keys.values()))
        self._known |= {pair: _unpacked(saved[key]) for pair, key in keys.items() if key in saved}
        missing = [pair for pair, key in keys.items() if key not in saved]
        for start in range(0, len(missing), SAVE_EVERY):
            self._progress("Judging pairs", start, len(missing))
            chunk = missing[start : start + SAVE_EVERY]
            fresh = dict(zip(chunk, self._judged(chunk), strict=True))
            self._cache.put({keys[pair]: _packed(verdict) for pair, verdict in fresh.items()})
            self._known |= fresh
        return {pair: verdict for pair in pairs if (verdict := self._known[pair])}

    def forget_all_but(self, pairs: Collection[Statements]) -> None:
        """Keeps an editor's memory level over hours of typing."""
        if len(self._known) > len(pairs) + SAVE_EVERY:
            self._known = {pair: self._known[pair] for pair in pairs}

    def _judged(self, chunk: Sequence[Statements]) -> list[Verdict | None]:
        pairs = [self.pair(statements) for statements in chunk]
        verdicts = [judging.proof(pair) for pair in pairs]
        open_places = [
            at
            for at, similarity in enumerate(self._similarities(chunk))
            if verdicts[at] is None and judging.worth_asking(pairs[at], similarity)
        ]
        opinions = self.opinions([pairs[at] for at in open_places])
        for at, opinion in zip(open_places, opinions, strict=True):
            verdicts[at] = judging.belief(pairs[at], opinion, self._settings.thresholds)
        return verdicts

    @cached_property
    def _analyse(self) -> Callable[[str], Analysis]:
        tag = load_tagger(self._settings.ner_model)
        return lru_cache(REMEMBERED_ANALYSES)(lambda text: analyse(text, tag))


def _packed(verdict: Verdict | None) -> bytes:
    return marshal.dumps((verdict.rule.value, *verdict[1:])) if verdict else b""


def _unpacked(content: bytes) -> Verdict | None:
    if not content:
        return None
    rule, *rest = marshal.loads(content)
    return Verdict(Rule(rule), *rest)
