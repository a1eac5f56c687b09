"""A picture as PNG or PDF. The converter brings the font that the layout was measured for."""

import re

SCALE = 2
# A larger picture gets fewer pixels for each point.
MAX_PIXELS = 60_000_000


def as_png(svg: str) -> bytes:
    import vl_convert

    width, height = map(float, re.findall(r'viewBox="0 0 (\S+) (\S+)"', svg)[0])
    scale = min(SCALE, (MAX_PIXELS / (width * height)) ** 0.5)
    return vl_convert.svg_to_png(_in_its_font(svg), scale)


def as_pdf(svg: str) -> bytes:
    import vl_convert

    return vl_convert.svg_to_pdf(_in_its_font(svg))


def _in_its_font(svg: str) -> str:
    return re.sub(r'font-family="[^"]*"', 'font-family="Liberation Sans"', svg, count=1)
