"""Text without its markup that still knows where in the file each character stands."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator

CODE_MASK = "X"


class Text:
    """A slice of what a `TextBuilder` collected.

    `masked` is `chars` with code blotted out, for patterns that must match prose only.
    """

    __slots__ = ("_base", "_origin", "chars", "masked")

    def __init__(self, chars: str, masked: str, origin: "TextBuilder", base: int = 0) -> None:
        self.chars = chars
        self.masked = masked
        self._origin = origin
        self._base = base

    @classmethod
    def at(cls, chars: str, offset: int = 0) -> "Text":
        """Text that stands verbatim in the file."""
        builder = TextBuilder()
        builder.add(chars, offset)
        return builder.build()

    def __bool__(self) -> bool:
        return bool(self.chars)

    @property
    def start(self) -> int:
        """The offset in the file, with any markup that opens here."""
        return self.start_of(0)

    @property
    def end(self) -> int:
        return self.end_of(len(self.chars))

    @property
    def bold_length(self) -> int:
        """How many characters are bold, from the first one on."""
        return self._origin.bold.get(self._base, self._base) - self._base

    def start_of(self, index: int) -> int:
        return self._origin.start_of(self._base + index)

    def end_of(self, index: int) -> int:
        return self._origin.end_of(self._base + index)

    def cut(self, start: int, end: int | None = None) -> "Text":
        """A part, without the white space around it."""
        part = self.chars[start:end]
        stripped = part.lstrip()
        start += len(part) - len(stripped)
        stripped = stripped.rstrip()
        masked = self.masked[start : start + len(stripped)]
        return Text(stripped, masked, self._origin, self._base + start)

    def line_spans(self) -> Iterator[tuple[int, int]]:
        start = 0
        for line in self.chars.split("\n"):
            yield start, start + len(line)
            start += len(line) + 1

    def keeping(self, spans: Iterable[tuple[int, int]], separator: str = "\n") -> "Text":
        """Only the given parts, as for a block without its indentation."""
        builder = TextBuilder(self)
        for start, end in spans:
            builder.add(self.chars[start:end] + separator, start)
        return builder.build()


class TextBuilder:
    """Collects pieces of text with their offsets in `outer`, or in the file if there is none."""

    __slots__ = (
        "_closers",
        "_indexes",
        "_masked",
        "_offsets",
        "_openers",
        "_outer",
        "_pieces",
        "bold",
        "length",
    )

    def __init__(self, outer: Text | None = None) -> None:
        self.length = 0
        self.bold: dict[int, int] = {}
        self._outer = outer
        self._pieces: list[str] = []
        self._masked: list[str] = []
        self._indexes: list[int] = []
        self._offsets: list[int] = []
        self._openers: dict[int, int] = {}
        self._closers: dict[int, int] = {}

    def add(self, chars: str, offset: int, *, code: bool = False) -> None:
        self._pieces.append(chars)
        self._masked.append(CODE_MASK * len(chars) if code else chars)
        self._indexes.append(self.length)
        self._offsets.append(offset)
        self.length += len(chars)

    def open_markup(self, offset: int) -> None:
        """A range that starts with the next character starts at `offset`."""
        self._openers.setdefault(self.length, offset)

    def close_markup(self, offset: int) -> None:
        """A range that ends with the last character ends at `offset`."""
        self._closers[self.length] = offset

    def build(self) -> Text:
        return Text("".join(self._pieces), "".join(self._masked), self)

    def start_of(self, index: int) -> int:
        offset = self._openers[index] if index in self._openers else self._offset_of(index)
        return offset if self._outer is None else self._outer.start_of(offset)

    def end_of(self, index: int) -> int:
        offset = self._closers[index] if index in self._closers else self._offset_of(index - 1) + 1
        return offset if self._outer is None else self._outer.end_of(offset)

    def _offset_of(self, index: int) -> int:
        piece = bisect_right(self._indexes, index) - 1
        return self._offsets[piece] + index - self._indexes[piece] if piece >= 0 else 0


EMPTY = Text.at("")
