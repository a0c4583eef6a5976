from tests.builders import a_module, an_id, an_item

OLD, NEW = (f"<p>@UUID[Compendium.demo.gear.Item.{an_id(stem)}]</p>" for stem in ("old", "new"))


def test_a_baseline_hides_only_what_it_was_made_of(run, write):
    def lint(html, *options, status=0):
        write(a_module(gear=[an_item("Oar", html)]))
        return run("lint", ".", "--baseline", "known.json", *options, status=status)

    assert "--update-baseline" in lint(OLD, status=2).stderr
    lint(OLD, "--update-baseline")
    lint(f"<p>Moved down.</p>\n{OLD}")
    assert lint(NEW + OLD, status=1).stdout.count("error[link-dead]") == 1
    assert lint(OLD + OLD, status=1).stdout.count("error[link-dead]") == 1


def test_an_unreadable_file_never_becomes_quiet(run, write):
    write({"in/a.html": "Fine", "in/b.json": "{"})
    run("lint", "in", "--baseline", "known.json", "--update-baseline", status=1)
    run("lint", "in", "--baseline", "known.json", "--ignore", "input", status=1)


def test_a_file_that_is_no_baseline_is_named(run, write):
    write({"a.html": "Fine", "known.json": {"findings": 3}})
    assert "known.json: not a baseline" in run("lint", "a.html", "--baseline", "known.json", status=2).stderr


def test_updating_some_codes_keeps_the_others_and_says_what_it_drops(run, write):
    def lint(html, *options):
        write(a_module(gear=[an_item("Oar", html)]))
        return run("lint", ".", "--baseline", "known.json", *options).stderr

    lint(f"{OLD}<b>", "--update-baseline")
    assert "Removed" not in lint(f"{OLD}<b>", "--update-baseline", "--select", "html")
    lint(f"{OLD}<b>")
    assert "Removed 1 " in lint(OLD, "--update-baseline")


def test_entries_that_no_longer_occur_are_named_after_a_run_on_the_whole(run, write):
    def lint(*arguments):
        return run("lint", *arguments, "--baseline", "known.json").stderr

    write(a_module(gear=[an_item("Oar", OLD), an_item("Net", "<p>Sound.</p>")]))
    lint(".", "--update-baseline")
    assert "baseline" not in lint(".")
    write(a_module(gear=[an_item("Oar", "<p>Mended.</p>")]))
    assert f"link-dead  Compendium.demo.gear.Item.{an_id('oar')}" in lint(".")
    assert "baseline" not in lint(".", "--select", "html")
    assert "baseline" not in lint("packs/_source/gear/1.json", "--with", ".")
