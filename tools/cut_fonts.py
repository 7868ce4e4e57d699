"""python tools/cut_fonts.py FOLDER: cut the fonts down to what the site uses.

It needs `fonttools[woff]`. FOLDER holds the variable Latin and Latin Extended files of Archivo and
Newsreader from Google Fonts, named as in static/fonts. Release 0.1.0 has them uncut.
Keep the ranges here and in static/theme.css alike.
"""

import sys
from pathlib import Path
from typing import Any

from fontTools import subset
from fontTools.ttLib import TTFont
from fontTools.ttLib.scaleUpem import scale_upem
from fontTools.varLib.instancer import instantiateVariableFont

TARGET = Path(__file__).parent.parent / "static/fonts"
AXES: dict[str, dict[str, tuple[int, int]]] = {
    "archivo": {"wght": (400, 900), "wdth": (62, 100)},
    "newsreader": {"wght": (400, 700)},
}
# A coarser grid packs smaller. It moves a point by a tenth of a pixel at most, in 100 px type.
UNITS_PER_EM = 500

PLAIN = "20-7E,A0,AB,B1,B7,BB,BD,2013-2014,2018-2019,201C-201E,2026,2039-203A,2212"
COMMON_ACCENTS = "BF,C4,C9,D6,DC,DF-E1,E4,E7-EA,ED,F1,F3,F6,FA,FC"
# Each file, with its source and its characters. Every page loads the first two.
CUTS = {
    "archivo": ("archivo", f"{PLAIN},{COMMON_ACCENTS}"),
    "newsreader": ("newsreader", f"{PLAIN},A1,BF-FF,131,152-153"),
    "archivo-western": ("archivo", "A1-FF,131,152-153,20AC,2191,2193"),
    "archivo-extended": ("archivo-extended", "100-2BA,1E00-1EFF"),
    "newsreader-extended": ("newsreader-extended", "100-2BA,1E00-1EFF"),
}


def keep_one_kerning(font: Any) -> None:
    """Kern every weight as the regular one, which saves a fifth of Newsreader."""
    font["GDEF"].table.VarStore = None
    for lookup in font["GPOS"].table.LookupList.Lookup:
        for table in lookup.SubTable:
            # The low four bits are the plain values, and the rest their variations.
            getattr(table, "ExtSubTable", table).ValueFormat1 &= 0xF


def cut(source: Path, characters: str, target: Path) -> None:
    font, family = TTFont(source), source.stem.partition("-")[0]
    options = subset.Options(layout_features=["kern", "liga", "tnum"], name_IDs=["*"])
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=subset.parse_unicodes(characters))
    subsetter.subset(font)
    font = instantiateVariableFont(font, AXES[family])
    if family == "newsreader":
        keep_one_kerning(font)
    scale_upem(font, UNITS_PER_EM)
    font.save(target)


if __name__ == "__main__":
    for name, (source, characters) in CUTS.items():
        cut(Path(sys.argv[1], f"{source}.woff2"), characters, TARGET / f"{name}.woff2")
