from tests.support.browser import IN_A_BROWSER

pytestmark = IN_A_BROWSER


def test_the_forms_that_place_a_domain_are_sound(table, atlas, tour):
    table.gm.put(f"/domains/{table.ashford}/hex", {"hex": "0505"})
    ends = {"domain-on-the-map": f"/domains/{table.ashford}/gm", "new-domain-on-the-map": "/new-domain"}
    tour(table.gm, {name: table.path + end for name, end in ends.items()})
