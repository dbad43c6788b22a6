"""Every shape of history line, printed or stored, and what the printer does to a step."""

import pytest

from auditor.core.errors import LineError
from auditor.core.events import Where, as_json
from auditor.formats.triplea.maps import load_map
from auditor.formats.triplea.summary.history import HistoryReader

BRITISH_FIGHTER = {"British": {"fighter": 1}}

# A line, then the kind and some fields of its last event.
LINES = [
    ("French buy nothing; Remaining resources: 19 PUs; ", "purchase", {"units": {}, "balance": 19}),
    ("Germans buy 2 AT guns, 2 Spearmen and 2 techTokens; Remaining resources: 2 Oil; 1 PUs;", "purchase",
     {"units": {"AT gun": 2, "Spearman": 2}, "balance": 1}),
    ("Free French buy 2 Infantry and 1 colossus; Remaining resources:", "purchase",
     {"player": "Free French", "units": {"Infantry": 2, "colossus": 1}, "balance": None}),
    ("Russians buy 2 factories; 1 PU unused", "purchase", {"units": {"factory": 2}, "balance": 1}),
    ("British repair damage of 3x airfield, 2x airfield; Remaining resources: 25 PUs;", "repair",
     {"units": {"airfield": 5}, "balance": 25}),
    ("British repair nothing; Remaining resources: 28 PUs;", "repair", {"units": {}, "balance": 28}),
    ("Russians retains 1 PUS not spent in bid phase", "income", {"amount": 1, "source": "bid"}),
    ("Chinese builds 3 units.", "grant", {"count": 3}),
    ("1 unit repaired.", "repair", {"count": 1}),
    ("Giving AI player bonus income modifier of 5 PUs", "income", {"amount": 5}),
    ("Americans roll 2,6 for Super subs and gets 1 hit", "roll", {"faces": [2, 6], "hits": 1, "target": "Super subs"}),
    ("Americans rolls : 6 and gets 1 hit", "roll", {"faces": [6], "purpose": "research"}),
    ("Americans rolls : 0/1 hits, 0.00 expected hits", "roll", {"dice": 1, "purpose": "research"}),
    ("Americans discover Rockets and War Bonds", "technology", {"name": "War Bonds", "change": "discovered"}),
    ("British giving technology to UK_Pacific: Rockets", "technology", {"player": "UK_Pacific"}),
    ("Germans No more available tech advances.", "note", {}),
    ("Italians spend 2 PU on Political Action: Political Action Court Spain", "payment", {"amount": 2}),
    ("Italians spend 2 Oil on User Action: Action Drill", "note", {}),
    ("Italians spend 2 PUs, 1 Oil on User Action: Action Drill", "payment", {"amount": 2}),
    ("Italians spend 2 Steel, 1 Oil on User Action: Action Drill", "note", {}),
    ("Court Spain : rolling (3 out of 6) result: 2 = Success!", "note", {}),
    ("TwoHitBattleships: true", "note", {}),
    ("Dutch removes resources: 5 PUs, 2 Oil", "treasury", {"player": "Dutch", "before": 5, "balance": 0}),
    ("Dutch removes resources: nothing", "treasury", {"before": 0, "balance": 0}),
    ("Giving Germans 110% income for 2 Oil; end with 44 Oil", "note", {"topic": "unread_income"}),
    ("Italians fails on action: Political Action Court Spain", "note", {}),
    ("Political Action Court Spain : (Rolled at 1 out of 6 Result: 4)", "note", {}),
    ("British and Russians are joined together in an Allied treaty", "relationship", {"after": "Allied"}),
    ("British and Germans declare War on each other", "relationship", {"after": "War"}),
    ("Union spend nothing on User Action: Action Draft", "note", {}),
    ("Initializing Union with tech advances", "note", {}),
    ("Americans takes action: Action Send Aid", "note", {}),
    ("Giving back territories to original owners", "note", {"topic": "territories_returned"}),
    ("1 armour moved from Trinidad and Tobago to Somme - East", "move", {"origin": "Trinidad and Tobago"}),
    ("Germans takes Washington, D.C. from Americans", "capture", {"territory": "Washington, D.C."}),
    ("This was a kamikaze move, for at least some of the units", "note", {"topic": "kamikaze_move"}),
    ("2 fighters could not land in 8 Sea Zone and were removed", "loss", {"cause": "no_landing"}),
    ("Germans loses 1 PU for violating Spains neutrality.  Correct amount to charge is: 3.  Player should not have"
     " been able to make this attack!", "payment", {"amount": 1, "due": 3, "territory": "Spain"}),
    ("Germans captures 19PUs while taking French capital", "payment", {"player": "French", "to": "Germans"}),
    ("Germans destroys 1PU while taking French capital", "payment", {"amount": 1, "to": None}),
    ("Germans captures one of French capitals", "note", {}),
    ("Germans destroys some units instead of capturing them", "note", {"topic": "destroyed_on_capture"}),
    ("Some non-combat units are destroyed: ", "note", {"topic": "destroyed_on_capture"}),
    ("British loses 2 production in Borneo due to the capture of the convoy route in 48 Sea Zone", "note", {}),
    ("1 fighter owned by the British added in 6 Sea Zone", "adjustment", {"added": BRITISH_FIGHTER}),
    ("British attack with 1 carrier; Americans loiter and taunt with 1 fighter", "lineup",
     {"side": "attacker", "forces": {"British": {"carrier": 1}, "Americans": {"fighter": 1}}}),
    ("Russians defend; British defend with 1 fighter", "lineup", {"side": "defender", "forces": BRITISH_FIGHTER}),
    ("Germans roll dice for 2 armour in Ukraine, round 3 : 3,5", "roll",
     {"faces": [3, 5], "hits": None, "combat_round": 2, "side": "attacker"}),
    ("Russians roll dice for 2 armour in Ukraine, round 2 : none", "roll", {"dice": 0, "side": "defender"}),
    ("Russians roll AA dice in Ukraine : 1/3 hits, 0,50 expected hits", "roll", {"expected_hits": 0.5}),
    ("1 hulk owned by the Germans transformed into 1 fighter owned by the British in Ukraine", "adjustment",
     {"added": BRITISH_FIGHTER}),
    ("1 submarine owned by the Germans submerged", "retreat", {"submerged": True}),
    ("1 fighter owned by the British retreated", "retreat", {"destination": None, "forces": BRITISH_FIGHTER}),
    ("2 armour retreated to Road to Mandalay", "retreat", {"destination": "Road to Mandalay", "forces": None}),
    ("Germans and British reach a stalemate", "result", {"winner": None}),
    ("Germans win", "result", {"winner": "Germans", "territory": "Ukraine"}),
    ("Battle casualty summary: Battle score (TUV change) for attacker is -3", "note", {"topic": "score"}),
    ("Italians takes over Libya as there are no defenders left", "note", {}),
    ("British has abandoned Libya to Germans", "note", {}),
    ("1 fighter owned by the British forced to land in Midway", "landing", {"destination": "Midway"}),
    ("1 fighter owned by the British could not land and were killed", "loss", {"forces": BRITISH_FIGHTER}),
    ("British scrambles to create a battle in territory 110 Sea Zone", "note", {}),
    ("Moving scrambled unit from 97 Sea Zone  back to originating territory: Southern Italy", "landing",
     {"origin": "97 Sea Zone", "destination": "Southern Italy"}),
    ("Moving scrambled unit from 97 Sea Zone to Albania", "landing", {"destination": "Albania"}),
    ("Scrambled unit stays in territory 6 Sea Zone", "landing", {"destination": "6 Sea Zone"}),
    ("Kamikaze Suicide Attack attacks 1 cruiser owned by the Americans scoring 1 hits.  Rolls: 2,5", "roll",
     {"faces": [2, 5], "hits": 1, "target": "cruiser"}),
    ("Germans launches 2 interceptors out of Germany", "note", {"count": 2}),
    ("Defenders Fire,  : 0/2 hits, 0.33 expected hits", "roll", {"purpose": "air_battle", "side": "defender"}),
    ("1 fighter owned by the British killed by AA in Ukraine", "loss", {"cause": "aa"}),
    ("Bombing raid costs 1 PU", "bombing", {"amount": 1}),
    ("Rocket attack in Germany does 3 damage to factory owned by Germans", "bombing", {"target": "factory"}),
    ("Rockets in France roll: 3", "roll", {"faces": [3], "territory": "France"}),
    ("Rockets in France do 3 damage for each rocket", "note", {}),
    ("Units in Germany being upgraded or consumed: 1 factory_minor", "loss", {"cause": "consumed"}),
    ("1 infantry were produced but were not placed", "unplaced", {"units": {"infantry": 1}}),
    ("Rolling for Convoy Blockade Damage in 109 Sea Zone. Rolls: 3,5", "roll", {"territory": "109 Sea Zone"}),
    ("British collect 25 PUs (3 lost to blockades); end with 26 PUs total", "income", {"blockaded": 3, "balance": 26}),
    ("Americans collect 1 PU from War Bonds; end with 1 PU", "income", {"source": "war_bonds", "balance": 1}),
    ("British rolls 2 PUs from War Bonds, giving the total to UK_Pacific, who ends with 9 PUs total", "income",
     {"player": "UK_Pacific", "amount": 2, "balance": 9}),
    ("Trigger Lend in Lease: Germans met a national objective for an additional -5 PUs; end with 2 PUs", "income",
     {"amount": -5}),
    ("Bonus: Germans met a national objective for an additional 5 Oil; end with 9 Oil", "note", {}),
    ("Germans collects 3 Oils; ends with 8 Oils total", "note", {}),
    ("Units generate 2 PUs; Germans end with 44 PUs", "income", {"amount": 2, "balance": 44}),
    ("mine in Ruhr creates 2 PUs; Germans end with 44 PUs", "income", {"amount": 2, "balance": 44}),
    ("Russians creates 1 infantry in Urals", "adjustment", {"added": {"Russians": {"infantry": 1}}}),
    ("Italians pays 1 PU in order to maintain current relationships with other players, and ends the turn with 9 PUs",
     "income", {"amount": -1, "balance": 9}),
    ("Giving Germans 5 PUs & 110% income for 9 PUs; end with 44 PUs", "income", {"player": "Germans", "amount": 9}),
    ("Giving Germans 5 PUs PUs; end with 44 PUs", "income", {"player": "Germans", "amount": 5}),
    ("Players: Germans and Italians have just won the game, with this victory: <b>Axis</b>", "victory", {}),
    ("Axis achieve victory through a PROJECTION OF POWER with 8 Victory Cities!", "victory", {"side": "Axis"}),
    ("Trigger Partisans: British has 1 fighter placed in Belarus", "adjustment", {"added": BRITISH_FIGHTER}),
    ("Trigger Aid: 2 infantry gained by Russians", "grant", {"player": "Russians", "units": {"infantry": 2}}),
    ("Trigger Vichy: Germans takes ownership of territory Algeria", "adjustment", {"owner": "Germans"}),
    ("Trigger Jets: buyJet added to production", "note", {"topic": "prices"}),
    ("Trigger Jets: Germans gains access to jetPower", "note", {}),
    ("Trigger Jets: Germans activates jetPower", "technology", {"name": "jetPower"}),
    ("Trigger Rolling is a Success! (Rolled at 3 out of 6 Result: 2 for Trigger Jets)", "note", {}),
    ("Note to players Germans: winter is here", "note", {}),
    ("British picks territory Peru and places in it 1 fighter", "adjustment", {"owner": "British"}),
    ("Germans are now being played by: Human:Client", "note", {}),
    ("Post Turn Summary to (address withheld) success = true", "note", {}),
    ("Turn Summary: https://forum.invalid/1", "note", {}),
    ("COMMENT: EDIT: 1 fighter moved from Egypt to Malta", "comment", {}),
]  # fmt: skip

EDITS = [
    ("Removing units owned by British from Libya: 1 fighter", {"removed": BRITISH_FIGHTER}),
    ("Changing ownership of Libya from Germans to British", {"territory": "Libya", "owner": "British"}),
    ("Changing PUs for Italians from 9 to 12", {"player": "Italians", "before": 9, "balance": 12}),
    ("Changing tech tokens for Italians from 0 to 1", {"kind": "note"}),
    ("Removing Technology Rockets Advance for Germans", {"name": "Rockets Advance", "change": "lost"}),
    ("Changing unit hit damage for these British owned units to: battleship = 0", {"levels": [["battleship", 0]]}),
    ("Editing Political Relationship for Japanese and Russians from War to Neutrality", {"after": "Neutrality"}),
    ("1 fighter moved from Egypt to Malta", {"kind": "move", "destination": "Malta"}),
    ("1/3 hits, 1.00 expected hits", {"kind": "roll", "hits": 1, "dice": 3}),
    ("Germans takes Libya from British", {"kind": "capture"}),
]


def read(line, board=None):
    reader, where = HistoryReader(board), Where(file="log", player="Germans", phase="combat")
    if board is None:
        reader.read("Battle in Ukraine", where)
    return as_json(reader.read(line, where)[-1])


@pytest.mark.parametrize(("line", "kind", "fields"), LINES, ids=[row[0][:50] for row in LINES])
def test_a_line_gives_its_event(line, kind, fields):
    event = read(line)
    assert (event["kind"], {name: event[name] for name in fields}) == (kind, fields)


@pytest.mark.parametrize(("text", "fields"), EDITS)
def test_an_edit_carries_its_change(text, fields):
    edit = read(f"EDIT: {text}")
    assert (edit["kind"], edit["text"], {name: edit["change"][name] for name in fields}) == ("edit", text, fields)


def test_an_edit_of_an_unknown_kind_is_still_an_edit():
    edit = read("EDIT: Swapping the hemispheres")
    assert (edit["kind"], edit["change"]) == ("edit", None)


def test_the_map_decides_names(shared):
    board = load_map(shared / "triplea/maps/world_war_ii_classic/classic.xml")
    assert read("2 aaGuns moved from Germany to East Europe", board)["units"] == {"aaGun": 2}
    with pytest.raises(LineError) as error:
        read("2 aaGuns moved from Germany to East Eruope", board)
    assert (error.value.column, error.value.help) == (32, "did you mean 'East Europe'?")


def step(audit, name, *lines):
    report = audit("\n".join(["Game History", "Round: 2", f"{name} - British", *lines]))
    assert [finding.message for finding in report.findings if finding.verdict == "error"] == []
    return report


def test_a_name_that_holds_to_is_split_by_the_other_lines(audit):
    lines = ["1 armour moved from Road to Mandalay to Burma", "1 armour moved from India to Burma"]
    move = step(audit, "Non Combat Move", *lines).record.events[1]
    assert (move.origin, move.destination) == ("Road to Mandalay", "Burma")
    alone = step(audit, "Non Combat Move", lines[0])
    assert "input/ambiguous-line" in {finding.rule for finding in alone.findings}


def test_glued_results_go_back_to_their_own_battles(audit):
    report = step(
        audit,
        "Combat",
        "Battle in Norway",
        "Battle in 5 Sea Zone",
        "British attack with 1 bomber",
        "Germans defend with 1 submarine",
        "1 submarine owned by the Germans Submerged",
        "Battle in France",
        "British attack with 2 infantry",
        "Germans defend with 1 infantry",
        "British winBritish win, taking Norway from Germans with 1 bomber remaining, taking France from Germans with"
        " 2 infantry remaining. Battle score for attacker is 3",
        "Casualties for Germans: 1 infantry",
    )
    told = [(e.kind, getattr(e, "territory", None), getattr(e, "survivors", None)) for e in report.record.events]
    assert [entry for entry in told if entry[0] in ("battle", "capture", "result")] == [
        ("battle", "Norway", None),
        ("capture", "Norway", None),
        ("battle", "5 Sea Zone", None),
        ("result", "5 Sea Zone", {"bomber": 1}),
        ("battle", "France", None),
        ("capture", "France", None),
        ("result", "France", {"infantry": 2}),
    ]


def test_an_undo_counts_among_the_placements_still_standing(audit):
    report = step(
        audit,
        "Place Units",
        "1 carrier placed in 6 Sea Zone",
        "2 fighters moved from India to 6 Sea Zone",
        "1 infantry placed in India",
        "1 infantry placed in Egypt",
        "British undo move 1.",
        "British undo move 2.",
        "1 infantry placed in Canada",
    )
    assert [event.territory for event in report.record.events[1:] if event.kind != "note"] == ["India", "Canada"]


def test_fighters_put_on_a_new_carrier_do_not_move(audit):
    lines = ["1 carrier placed in 6 Sea Zone", "1 fighter moved from India to 6 Sea Zone"]
    off, on = step(audit, "Place Units", *lines).record.events[2:]
    assert (off.territory, off.removed, on.territory, on.added) == (
        "India",
        BRITISH_FIGHTER,
        "6 Sea Zone",
        BRITISH_FIGHTER,
    )


def test_a_move_undone_in_edit_mode_is_taken_out(audit):
    lines = ["EDIT: British undo move 1.", "1 armour moved from India to Burma", "1 armour moved from Egypt to Libya"]
    assert [e.origin for e in step(audit, "Combat Move", *lines).record.events if e.kind == "move"] == ["Egypt"]
