"""Plays a small game move by move, and saves it as TripleA 2.0, 2.5 or 2.7 would.

The classes and fields are those of upstream's source at tag 2.5.22294 and at commit 2c40db86 (2.7).
"""

import struct
import uuid
from array import array
from contextlib import contextmanager

from auditor import Source
from auditor.formats.triplea.save.adapter.attachments import NEEDED
from auditor.games.axis_and_allies.board import TECH_NAMES
from tests.triplea.saves.java import (
    Obj,
    array_list,
    boxed,
    hash_map,
    integer_map,
    list_of,
    packed,
    stream,
    uuid_of,
)

DATA = "games.strategy.engine.data."
CHANGES = DATA + "changefactory."
HISTORY = "games.strategy.engine.history."
LANDS = {"Northgate": "North", "Millbrook": "North", "Fordham": "South", "Southmoor": "South"}
TYPES = {"infantry": (1, 2, 3), "armour": (3, 3, 5), "factory": (0, 0, 15)}  # attack, defense, price
DELEGATES = {
    "purchase": ("PurchaseDelegate", "Purchase Units"),
    "move": ("MoveDelegate", "Combat Move"),
    "battle": ("battle.BattleDelegate", "Combat"),
    "place": ("PlaceDelegate", "Place Units"),
    "endTurn": ("EndTurnDelegate", "Turn Complete"),
}
STEPS = [(player, delegate) for player in ("North", "South") for delegate in DELEGATES]


def named(java_class, name, attachments=(), **fields):
    base = Obj(DATA + "DefaultNamed", name=name)
    return Obj(DATA + java_class, Obj(DATA + "NamedAttachable", base, attachments=hash_map(attachments)), **fields)


def attachment(kind, **fields):
    name = f"{kind[0].lower()}{kind[1:]}Attachment"
    base = Obj(DATA + "DefaultAttachment", name=name)
    unset = dict.fromkeys(sorted(NEEDED[kind] - {field.lower() for field in fields}))
    return name, Obj(f"games.strategy.triplea.attachments.{kind}Attachment", base, **fields, **unset)


class Piece:
    def __init__(self, id, type, owner):
        self.id, self.type, self.owner, self.hits, self.damage = id, type, owner, 0, 0


class Game:
    """Every act alters the state and records its change, unless it is done `silently`."""

    def __init__(self, version="2.0", game_id=1):
        self.version, self.game_id = version, game_id
        self.round, self.index = 1, 0
        self.owners, self.money = dict(LANDS), {"North": 10, "South": 10}
        self.pieces, self.held = [], {name: [] for name in (*LANDS, "North", "South")}
        self.techs = {"North": set(), "South": set()}
        self.types = dict(TYPES)
        self.options = {"Low Luck": False}
        self.constants = {"mapName": "four_lands"}
        self.history = [lambda _: Obj(HISTORY + "RoundHistorySerializer", roundNo=1)]
        self.recording = True
        for land, owner in LANDS.items():
            kinds = ["infantry", "infantry", "armour" if land in ("Millbrook", "Fordham") else "factory"]
            self.held[land] = [self.make(kind, owner) for kind in kinds]

    @property
    def player(self):
        return STEPS[self.index][0]

    def make(self, kind, owner):
        self.pieces.append(Piece(str(uuid.UUID(int=2**127 + (self.game_id << 70) + len(self.pieces))), kind, owner))
        return self.pieces[-1]

    def at(self, place, kind):
        return [piece for piece in self.held[place] if piece.type == kind]

    @contextmanager
    def silently(self):
        self.recording = False
        yield
        self.recording = True

    # The history holds functions of the `Objects` of a save, since each save writes its own.

    def step(self, player, delegate):
        index = STEPS.index((player, delegate))
        if index < self.index:
            self.round += 1
            self.history.append(lambda _, number=self.round: Obj(HISTORY + "RoundHistorySerializer", roundNo=number))
        self.index = index
        names = {"stepName": player + delegate, "delegateName": delegate, "displayName": DELEGATES[delegate][1]}
        self.history.append(lambda o: Obj(HISTORY + "StepHistorySerializer", gamePlayer=o.players[player], **names))

    def event(self, text, payload=lambda _: None):
        self.history.append(lambda o: Obj(HISTORY + "EventHistorySerializer", eventName=text, renderingData=payload(o)))

    def child(self, text, payload=lambda _: None):
        self.history.append(lambda o: Obj(HISTORY + "EventChildWriter", text=text, renderingData=payload(o)))

    def change(self, make):
        def writer(objects):
            composite = Obj(DATA + "CompositeChange", changes=array_list([make(objects)]))
            return Obj(HISTORY + "ChangeSerializationWriter", change=composite)

        if self.recording:
            self.history.append(writer)

    def _transfer(self, java_class, place, pieces, with_owners):
        owners = [(piece.id, piece.owner) for piece in pieces]

        def make(objects):
            extra = {"unitOwnerMap": hash_map((uuid_of(id), owner) for id, owner in owners)} if with_owners else {}
            units = list_of(objects.units[piece] for piece in pieces)
            return Obj(CHANGES + java_class, name=place, type="T" if place in LANDS else "P", units=units, **extra)

        self.change(make)

    def add(self, place, pieces):
        self.held[place] += pieces
        self._transfer("AddUnits", place, list(pieces), self.version >= "2.5")

    def remove(self, place, pieces):
        self._transfer("RemoveUnits", place, list(pieces), self.version >= "2.7")
        self.held[place] = [piece for piece in self.held[place] if piece not in pieces]

    def pay(self, player, amount):
        self.money[player] = max(0, self.money[player] + amount)
        fields = {"playerName": player, "resourceName": "PUs", "quantity": amount}
        self.change(lambda _: Obj(CHANGES + "ChangeResourceChange", **fields))

    def give(self, land, owner):
        fields = {"territoryName": land, "oldOwnerName": self.owners[land], "newOwnerName": owner}
        self.owners[land] = owner
        self.change(lambda _: Obj(CHANGES + "OwnerChange", **fields))

    def hand_over(self, piece, owner):
        old, new = (hash_map([(uuid_of(piece.id), name)]) for name in (piece.owner, owner))
        piece.owner = owner
        self.change(lambda _: Obj(CHANGES + "PlayerOwnerChange", oldOwnerNamesByUnitId=old, newOwnerNamesByUnitId=new))

    def hit(self, piece, total):
        old, piece.hits = piece.hits, total
        if self.version >= "2.7":
            fields = {"oldTotalDamage": hash_map({piece.id: old}), "newTotalDamage": hash_map({piece.id: total})}
            self.change(lambda _: Obj(CHANGES + "units.UnitDamageReceivedChange", **fields))
        else:
            self._old_damage("UnitHitsChange", piece, old, total)

    def bomb(self, piece, total, said_to_be=None):
        old, piece.damage = piece.damage if said_to_be is None else said_to_be, total
        if self.version >= "2.7":
            fields = {"oldDamage": integer_map({piece.id: old}), "newDamage": integer_map({piece.id: total})}
            self.change(lambda _: Obj(CHANGES + "units.BombingUnitDamageChange", **fields))
        else:
            self._old_damage("BombingUnitDamageChange", piece, old, total)

    def _old_damage(self, java_class, piece, old, new):
        def make(objects):
            unit = objects.units[piece]
            return Obj(DATA + java_class, undoHits=integer_map([(unit, old)]), hits=integer_map([(unit, new)]))

        self.change(make)

    def learn(self, player, tech):
        self.techs[player].add(tech)
        fields = {"attachmentName": "techAttachment", "property": tech, "oldValue": boxed(False), "newValue": "true"}
        self.change(lambda o: Obj(DATA + "ChangeAttachmentChange", attachedTo=o.players[player], **fields))

    def set_attack(self, kind, attack):
        fields = {"property": "attack", "oldValue": boxed(self.types[kind][0]), "newValue": str(attack)}
        self.types[kind] = (attack, *self.types[kind][1:])
        fields["attachmentName"] = "unitAttachment"
        self.change(lambda o: Obj(DATA + "ChangeAttachmentChange", attachedTo=o.types[kind], **fields))

    # Whole acts, each with its line.

    def buy(self, count):
        left = self.money[self.player] - 3 * count
        self.event(f"{self.player} buy {count} infantry; Remaining resources: {left} PUs; ")
        self.add(self.player, [self.make("infantry", self.player) for _ in range(count)])
        self.pay(self.player, -3 * count)

    def move(self, piece, *route, text=None):
        def description(objects):
            lands = [objects.lands[land] for land in route]
            path = Obj(DATA + "Route", start=lands[0], steps=array_list(lands[1:]))
            base = Obj(DATA + "AbstractMoveDescription", units=list_of([objects.units[piece]]))
            return Obj(DATA + "MoveDescription", base, route=path)

        self.event(text or f"1 {piece.type} moved from {route[0]} to {route[-1]}", description)
        origin, destination = (route[-1], route[0]) if text else (route[0], route[-1])
        self.add(destination, [piece])
        self.remove(origin, [piece])

    def undo(self, piece, *route):
        self.move(piece, *route, text=f"{self.player} undo move 1.")

    def roll(self, player, units, land, faces, strength):
        hits = sum(face <= strength for face in faces)
        dice = array("i", [(face - 1) << 16 | strength << 8 | (face <= strength) for face in faces])
        written = [dice, struct.pack(">id", hits, strength * len(faces) / 6)]
        if self.version >= "2.7":
            written = [struct.pack(">i", 1), *written, player]
        text = f"{player} roll dice for {units} in {land}, round 2 : {','.join(map(str, faces))}"
        self.child(text, lambda _: Obj("games.strategy.triplea.delegate.DiceRoll", extra=written, external=True))

    def place(self, land):
        self.step(self.player, "place")
        pieces = list(self.held[self.player])

        def description(objects):
            base = Obj(DATA + "AbstractMoveDescription", units=list_of(objects.units[piece] for piece in pieces))
            return Obj(DATA + "PlacementDescription", base, territory=objects.lands[land])

        self.event(f"{len(pieces)} infantry placed in {land}", description)
        self.remove(self.player, pieces)
        self.add(land, pieces)

    def collect(self):
        self.step(self.player, "endTurn")
        income = 3 * list(self.owners.values()).count(self.player)
        self.event(f"{self.player} collect {income} PUs; end with {self.money[self.player] + income} PUs")
        self.pay(self.player, income)

    def turn(self, player):
        self.step(player, "purchase")
        self.buy(2)
        self.place("Northgate" if player == "North" else "Southmoor")
        self.collect()

    def save(self, name="game.tsvg"):
        delegates = []
        for delegate, (java_class, title) in DELEGATES.items():
            delegates += ["<DelegateStart>", delegate, title, f"games.strategy.triplea.delegate.{java_class}"]
            delegates += ["<DelegateData>", None]
        return Source(name, packed(stream(self._version(), Objects(self).data(), *delegates, "<EndDelegateList>")))

    def _version(self):
        major, minor = map(int, self.version.split("."))
        if self.version >= "2.7":
            fields = {"point": 0, "versionString": f"{self.version}+15622", "buildNumber": None}
            return Obj("org.triplea.util.Version", major=major, minor=minor, **fields)
        return Obj("org.triplea.util.Version", major=major, minor=minor, point=22294)


class Objects:
    def __init__(self, game):
        self.game = game
        self.pus = named("Resource", "PUs")
        self.types = {name: self.unit_type(name, *values[:2]) for name, values in game.types.items()}
        self.frontier = named("ProductionFrontier", "production", rules=array_list(map(self.price, game.types)))
        self.players = {name: self.player(name) for name in game.money}
        self.nobody = named("GamePlayer", "Neutral")
        self.units = {piece: self.unit(piece) for piece in game.pieces}
        self.lands = {name: self.land(name) for name in LANDS}
        for name, player in self.players.items():
            player.fields["unitsHeld"] = self.collection(name)

    def unit_type(self, name, attack, defense):
        factory = name == "factory"
        kind = {"canProduceUnits": factory, "isInfrastructure": factory, "movement": attack and 1 + attack // 3}
        return named("UnitType", name, [attachment("Unit", attack=attack, defense=defense, canNotTarget=None, **kind)])

    def price(self, name):
        costs, results = integer_map([(self.pus, self.game.types[name][2])]), integer_map([(self.types[name], 1)])
        return named("ProductionRule", f"buy{name.title()}", costs=costs, results=results)

    def player(self, name):
        techs = {tech: tech in self.game.techs[name] for tech in TECH_NAMES}
        money = Obj(DATA + "ResourceCollection", resources=integer_map([(self.pus, self.game.money[name])]))
        tech = attachment("Tech", genericTech=hash_map(), techCost=5, **techs)
        return named("GamePlayer", name, [tech], resources=money, productionFrontier=self.frontier)

    def unit(self, piece):
        links = {"id": uuid_of(piece.id), "type": self.types[piece.type], "owner": self.players[piece.owner]}
        return Obj(DATA + "Unit", hits=piece.hits, unitDamage=piece.damage, **links)

    def collection(self, name):
        return Obj(DATA + "UnitCollection", units=array_list(self.units[piece] for piece in self.game.held[name]))

    def land(self, name):
        fields = {
            "owner": self.players.get(self.game.owners[name], self.nobody),
            "unitCollection": self.collection(name),
        }
        return named("Territory", name, [attachment("Territory", production=3, capital=None)], water=False, **fields)

    def data(self):
        game, lands = self.game, list(self.lands.values())
        borders = [(land, array_list(lands[max(n - 1, 0) : n] + lands[n + 1 : n + 2])) for n, land in enumerate(lands)]
        steps = [
            Obj(DATA + "GameStep", name=who + what, delegateName=what, player=self.players[who], displayName=None)
            for who, what in STEPS
        ]
        one = struct.pack(">i", 1)
        sides = [item for name, player in self.players.items() for item in (player, one, f"{name}ern")]
        multimap = Obj("com.google.common.collect.ImmutableListMultimap", extra=[struct.pack(">i", 2), *sides])
        editable = {name: Obj(DATA + "properties.Property", value=value) for name, value in game.options.items()}
        properties = {"editableProperties": hash_map(editable), "constantProperties": hash_map(game.constants)}
        return Obj(
            DATA + "GameData",
            gameName="Four Lands",
            gameVersion=None,
            diceSides=6,
            attachmentOrderAndValues=None,
            alliances=Obj(DATA + "AllianceTracker$SerializationProxy", alliances=multimap),
            relationships=Obj(DATA + "RelationshipTracker", relationships=hash_map()),
            relationshipTypeList=Obj(DATA + "RelationshipTypeList", relationshipTypes=hash_map()),
            map=Obj(DATA + "GameMap", territories=array_list(lands), connections=hash_map(borders)),
            playerList=Obj(DATA + "PlayerList", players=hash_map(self.players), nullPlayer=self.nobody),
            unitTypeList=Obj(DATA + "UnitTypeList", unitTypes=hash_map(self.types)),
            productionFrontierList=Obj(
                DATA + "ProductionFrontierList", productionFrontiers=hash_map({"production": self.frontier})
            ),
            repairFrontierList=Obj(DATA + "RepairFrontierList", repairFrontiers=hash_map()),
            technologyFrontier=Obj(DATA + "TechnologyFrontier", techs=array_list()),
            properties=Obj(DATA + "properties.GameProperties", playerProperties=hash_map(), **properties),
            sequence=Obj(
                DATA + "GameSequence", steps=array_list(steps), currentIndex=game.index, round=game.round, roundOffset=0
            ),
            gameHistory=Obj(HISTORY + "SerializedHistory", writers=array_list(make(self) for make in game.history)),
        )
