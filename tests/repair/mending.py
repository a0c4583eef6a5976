from converter.repair.tags import apply_repairs, find_repairs


def repair_html(html):
    """Gives a text with its tags repaired."""
    return apply_repairs(html, find_repairs(html))[0]
