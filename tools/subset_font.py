"""Cut the plot font from Noto Sans CJK: python tools/subset_font.py NotoSansCJK-Regular.ttc"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTCollection

PACKAGE = Path(__file__).parents[1] / "src" / "betahat"
NAME = "Betahat Sans"  # the licence asks that a changed font take another name


def common_characters(encoding, first_row, last_row):
    pairs = (bytes([a, b]) for a in range(first_row, last_row + 1) for b in range(0xA1, 0xFF))
    return "".join(pair.decode(encoding, "ignore") for pair in pairs)


def main(source):
    font = next(f for f in TTCollection(source) if f["name"].getDebugName(1) == "Noto Sans CJK SC")
    hangul, hanzi = common_characters("euc_kr", 0xB0, 0xC8), common_characters("gb2312", 0xB0, 0xF7)
    ranges = [(0x20, 0x100), (0x400, 0x460), (0x3000, 0x3012), (0xFF01, 0xFF5F), (0x2212, 0x2213)]
    signs = "".join(chr(code) for start, stop in ranges for code in range(start, stop))
    cutter = subset.Subsetter(subset.Options(layout_features=[], hinting=False))
    cutter.populate(text=hangul + hanzi + signs)
    cutter.subset(font)
    for record in font["name"].names:
        if record.nameID in (1, 3, 4, 6):
            record.string = NAME.replace(" ", "") if record.nameID == 6 else NAME
    outlines = font["CFF "].cff
    outlines.fontNames = [NAME.replace(" ", "")]
    outlines.topDictIndex[0].FamilyName = outlines.topDictIndex[0].FullName = NAME
    font.save(PACKAGE / "display" / "fonts" / "BetahatSans.otf")


if __name__ == "__main__":
    main(sys.argv[1])
