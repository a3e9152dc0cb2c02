"""The garden of aunts and spiders in Mesa 3. Given SIDE and STEPS, it prints its turns a second."""

import sys
import time

import mesa
from mesa.discrete_space import Cell, CellAgent, OrthogonalVonNeumannGrid


class Aunt(CellAgent):
    breed_time = 3

    def __init__(self, model: mesa.Model, cell: Cell, clock: int = 0) -> None:
        super().__init__(model)
        self.cell, self.clock, self.hunger = cell, clock, 0

    def step(self) -> None:
        self.move_among([cell for cell in self.cell.connections.values() if cell.is_empty])

    def move_among(self, cells: list[Cell]) -> None:
        self.clock = min(self.clock + 1, self.breed_time)
        if cells:
            old, new = self.cell, self.random.choice(cells)
            for meal in new.agents:
                meal.remove()
            self.cell = new
            if self.clock == self.breed_time:
                self.clock = 0
                type(self)(self.model, old)


class Spider(Aunt):
    breed_time = 12
    starve_time = 5

    def step(self) -> None:
        around = self.cell.connections.values()
        meals = [cell for cell in around if not cell.is_empty and type(cell.agents[0]) is Aunt]
        self.hunger = 0 if meals else self.hunger + 1
        self.move_among(meals or [cell for cell in around if cell.is_empty])
        if self.hunger >= self.starve_time:
            self.remove()


class Garden(mesa.Model):
    def __init__(self, side: int) -> None:
        super().__init__(seed=1)
        self.turns = 0
        self.grid = OrthogonalVonNeumannGrid((side, side), torus=True, random=self.random)
        # Settling would take minutes, so it starts at the mean densities of a settled garden.
        for cell in self.grid.all_cells:
            (species,) = self.random.choices([Aunt, Spider, None], [45, 9, 46])
            if species:
                species(self, cell, self.random.randrange(species.breed_time))

    def step(self) -> None:
        for species in (Spider, Aunt):
            self.turns += len(self.agents_by_type[species])
            self.agents_by_type[species].shuffle_do("step")


if __name__ == "__main__":
    side, steps = map(int, sys.argv[1:])
    garden = Garden(side)
    started = time.perf_counter()
    for _ in range(steps):
        garden.step()
    print(garden.turns / (time.perf_counter() - started))
