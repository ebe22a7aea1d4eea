"""Reads blocks as a run of sentences, with each list joined to its lead-in."""

import re
from collections.abc import Sequence

from reqlint.readers.limits import MAX_STATEMENT_CHARACTERS
from reqlint.readers.statements.modals import has_modal, is_binding
from reqlint.readers.statements.sentences import Statement, split_sentences, statement_of, tidy
from reqlint.readers.syntax.blocks import Block, Kind, paragraphs_in

_SHORT_ENTRY_WORDS = 6
_LONGEST_QUOTATION = 240
_ENDS_WITH_VERB_SLOT = re.compile(
    r"\b(?:shall|must|should|will|may|can|not|never|also|always|to|that)$", re.I
)
_ALTERNATIVES = re.compile(r"\b(?:either|(?:one|any|some) of|one or more)\b[^,;]{0,60}$", re.I)
_ENDS_WITH_CONDITION = re.compile(
    r"\b(?:if|when|whenever|unless|until|while|only|except|conditions?(?: \w+){0,3}|order)$", re.I
)
_CONDITION = re.compile(
    r"(?:if|when|whenever|while|where|unless|for|on|upon|in|after|before)\b", re.I
)
_ANNOUNCEMENT = re.compile(r"\b(?:following|follows|below|these|requirements|criteria)\b", re.I)
_CLAUSE = re.compile(r"\b(?:is|are|has|have|does|do|when|if)\b|^\w+ (?:the|an?|all|its) ", re.I)
_TRAILING_CONJUNCTION = re.compile(r"[,;]? (?:and|or|and/or),?$", re.I)
_CAPITALISED = re.compile(r"[A-Z][a-z]*(?:[ .,;:]|$)")
_UNFINISHED = re.compile(r"[^.!?。\"')\]]$")


def sentences_in(blocks: Sequence[Block]) -> list[Statement]:
    found: list[Statement] = []
    pending = False  # Whether the last sentence may go on in the next block.
    for block in blocks:
        if block.kind is Kind.PARAGRAPH:
            sentences = [statement_of(text) for text in split_sentences(block.text)]
            if pending and sentences and _continues(found[-1], sentences[0]):
                sentences[0] = _joined(found.pop(), " ", sentences[0])
            found += sentences
            pending = bool(sentences) and _is_unfinished(found[-1])
        elif block.kind is Kind.LIST:
            entries = [entry for item in block.children if (entry := sentences_in(item.children))]
            if pending and entries:
                completed = _completed(found.pop(), entries)
                found += completed
                pending = len(completed) == 1 and _is_unfinished(found[-1])
            else:
                found += [sentence for entry in entries for sentence in _with_topic(entry)]
                pending = False
        elif pending and block.kind in (Kind.CODE, Kind.TABLE):
            found[-1] = _with_quotation(found[-1], block)
        else:
            pending = False
    return [sentence for sentence in found if sentence.text]


def prefixed(lead: Statement, entry: Statement) -> Statement:
    """A list entry as a whole sentence. Its range stays the entry's own."""
    opening = lead.text.rstrip(": ")[:MAX_STATEMENT_CHARACTERS]
    words = bare(entry.text) + ("." if entry.text.endswith(".") else "")
    if _ENDS_WITH_VERB_SLOT.search(opening[-16:]) or opening.endswith(","):
        separator = " "
    else:
        separator = ", " if _is_condition(lead) else ": "
    if separator != ": " and _CAPITALISED.match(entry.prose):
        words = words[0].lower() + words[1:]
    prose = f"{lead.prose[:MAX_STATEMENT_CHARACTERS]} {entry.prose}"
    return entry._replace(text=opening + separator + words, prose=prose)


def bare(words: str) -> str:
    """Without the punctuation and conjunction that tie an entry to the next."""
    return (words[:-12] + _TRAILING_CONJUNCTION.sub("", words[-12:])).rstrip(".,;: ")


def _is_unfinished(sentence: Statement) -> bool:
    short = len(sentence.text) <= MAX_STATEMENT_CHARACTERS
    return short and bool(_UNFINISHED.search(sentence.prose[-1:]))


def _is_condition(lead: Statement) -> bool:
    return bool(_CONDITION.match(lead.prose)) and not has_modal(lead.prose)


def _continues(sentence: Statement, following: Statement) -> bool:
    only_code = not following.prose.strip("X. ")
    return following.prose[:1].islower() or (sentence.text.endswith(":") and only_code)


def _joined(first: Statement, separator: str, second: Statement) -> Statement:
    return first._replace(
        text=first.text + separator + second.text,
        end=second.end,
        prose=first.prose + separator + second.prose,
    )


def _with_quotation(lead: Statement, block: Block) -> Statement:
    """A lead-in says nothing without the code or table that it introduces."""
    if not lead.text.endswith(":") and block.kind is Kind.TABLE:
        return lead
    rows = [cells for row in block.children[1:] if (cells := list(paragraphs_in(row.children)))]
    rows = rows or [[block.text]]
    words = tidy("; ".join(" ".join(cell.chars for cell in cells) for cells in rows))
    if not words:
        return lead
    if len(words) > _LONGEST_QUOTATION:
        words = words[:_LONGEST_QUOTATION].rpartition(" ")[0] + " ..."
    end = rows[-1][-1].end
    return lead._replace(text=f"{lead.text} {words}", end=end, prose=f"{lead.prose} X")


def _completed(lead: Statement, entries: list[list[Statement]]) -> list[Statement]:
    """The statements that a lead-in makes with the entries of its list."""
    firsts = [entry[0] for entry in entries]
    self_contained = any(is_binding(first.prose) for first in firsts)
    if self_contained and _only_announces(lead):
        return [sentence for entry in entries for sentence in _with_topic(entry)]
    if not self_contained and _is_one_statement(lead, firsts):
        later = [s for entry in entries for s in _with_topic(entry)[1:] if is_binding(s.prose)]
        return [_enumeration(lead, firsts), *later]
    completed = []
    for entry in entries:
        for sentence, original in zip(_with_topic(entry), entry, strict=True):
            # A nested list has made several sentences of one entry, and each needs the lead-in.
            opens = sentence is entry[0] or _shares_lead(original, entry[0])
            completed.append(prefixed(lead, original) if opens else sentence)
    return completed


def _shares_lead(sentence: Statement, first: Statement) -> bool:
    return sentence.text[:12] == first.text[:12] and not is_binding(sentence.prose)


def _only_announces(lead: Statement) -> bool:
    if has_modal(lead.prose) or _is_condition(lead):
        return False
    return bool(_ANNOUNCEMENT.search(lead.prose)) or not lead.text.endswith(":")


def _is_one_statement(lead: Statement, entries: list[Statement]) -> bool:
    """Values, alternatives and conditions are true only together; actions each on their own."""
    opening = lead.prose.rstrip(": ")[-80:]
    if sum(len(entry.text) for entry in entries) + len(lead.text) > MAX_STATEMENT_CHARACTERS * 0.9:
        return False
    if _ALTERNATIVES.search(opening) or _ENDS_WITH_CONDITION.search(opening):
        return True
    if _is_condition(lead) or any(entry.text.lower().endswith(" or") for entry in entries):
        return True
    if _ENDS_WITH_VERB_SLOT.search(opening):
        return False
    return all(
        entry.prose.count(" ") < _SHORT_ENTRY_WORDS and not _CLAUSE.search(entry.prose)
        for entry in entries
    )


def _enumeration(lead: Statement, entries: list[Statement]) -> Statement:
    values = [bare(entry.text) for entry in entries]
    if len(values) > 1 and any(entry.text.lower().endswith(" or") for entry in entries):
        values[-1] = f"or {values[-1]}"
    stop = "." if entries[-1].text.endswith(".") else ""
    return lead._replace(
        text=f"{lead.text} {', '.join(values)}{stop}",
        end=entries[-1].end,
        prose=f"{lead.prose} {', '.join(entry.prose for entry in entries)}",
    )


def _with_topic(entry: list[Statement]) -> list[Statement]:
    """In "Name: the label. It MUST be short.", only the opening tells what "it" is."""
    term = re.split(r": | [-–—] | \(", entry[0].text[:200], maxsplit=1)[0].rstrip(".:")
    if term.count(" ") >= _SHORT_ENTRY_WORDS or has_modal(term):
        return entry
    return [entry[0], *(s if s.topic else s._replace(topic=term) for s in entry[1:])]
