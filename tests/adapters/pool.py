from itertools import count

from adapters import Adapter, run_of
from pipkeeper.rules.dice import Faces
from pipkeeper.rules.pool import death, rolling, sessions, traits
from pipkeeper.rules.pool.length import counted_words
from pipkeeper.rules.pool.ruleset import RULES
from pipkeeper.rules.pool.sheet import Sheet, Trait, Underline


class PoolAdapter(Adapter):
    rules = RULES
    new_ids = count(1000)

    def given_sheet(self, values):
        marked, start = [], 0
        for number, (text, bonus) in enumerate(values.get("traits", {}).items(), 1):
            marked.append(Trait(number, start, start + len(text), bonus, bonus))
            start += len(text) + 1
        return Sheet(
            pool=values.get("pool", 0),
            description=" ".join(values.get("traits", {})),
            traits=tuple(marked),
            open=False,
            dead=values.get("dead", False),
        )

    def trait_id(self, name, text):
        sheet = self.sheet(name)
        known = (t.id for t in sheet.traits if sheet.description[t.start : t.end] == text)
        return next(known, None) or next(self.new_ids)

    def write(self, step):
        text, underlines = step.get("text", ""), []
        for stretch in step.get("traits", []):
            places = [at for at in range(len(text)) if text.startswith(stretch, at)]
            free = (
                at
                for at in places
                if all(at >= u.end or at + len(stretch) <= u.start for u in underlines)
            )
            start = next(free, text.find(stretch))
            trait = self.trait_id(step["who"], stretch)
            underlines.append(Underline(trait, start, start + len(stretch)))
        return traits.write(self.campaign, self.id(step["who"]), text, underlines)

    def bonus(self, step):
        trait = self.trait_id(step["who"], step["trait"])
        return traits.set_bonus(self.campaign, self.id(step["who"]), trait, step.get("to", 0))

    def declared(self, step):
        return rolling.Declaration(
            self.id(step["who"]),
            step.get("gm_dice", 0),
            tuple(self.trait_id(step["who"], text) for text in step.get("traits", [])),
            step.get("wager", 0),
            step.get("lethal", False),
        )

    def roll(self, step):
        return rolling.roll(self.campaign, self.declared(step), Faces(tuple(step.get("faces", []))))

    def share(self, step):
        sides = step.get("rolls", [])
        declared = [self.declared(side) for side in sides]
        faces = run_of(sides, [sum(rolling.dice_for(self.campaign, own)) for own in declared])
        return rolling.share(self.campaign, declared, step.get("opposed", False), faces)

    def reward(self, step):
        take = {"die": rolling.take_die, "monologue": rolling.take_monologue}[step["choice"]]
        return take(self.campaign)

    def accept_death(self, step):
        return death.accept_death(self.campaign)

    def rage(self, step):
        wagers = {self.id(name): dice for name, dice in step.get("wagers", {}).items()}
        return death.rage(self.campaign, wagers, Faces(tuple(step.get("faces", []))))

    def end_session(self, step):
        faces = step.get("faces", {})
        in_party_order = tuple(faces[name] for name in sorted(faces, key=self.id))
        return sessions.end_session(self.campaign, Faces(in_party_order))

    def transfer(self, step):
        giver, taker = self.id(step["from"]), self.id(step["to"])
        return sessions.give(self.campaign, giver, taker, step.get("dice", 0))

    def sheet_values(self, sheet):
        character = next(c for c in self.campaign.characters if c.sheet is sheet)
        return {
            "pool": sheet.pool,
            "traits": {
                t.wording or sheet.description[t.start : t.end]: t.bonus for t in sheet.traits
            },
            "dead": sheet.dead,
            "words": counted_words(character, self.campaign.house_rules),
            "words_allowed": sheet.words_allowed,
        }

    def table_values(self):
        roll, waiting = self.campaign.table.roll, self.campaign.table.open_roll
        return {
            "waiting": waiting and waiting.waiting,
            "waiting_for": waiting and self.name(waiting.who),
            "success": getattr(getattr(roll, "rage", roll), "success", None),
            "winners": [self.name(who) for who in getattr(roll, "winners", ())],
        }
