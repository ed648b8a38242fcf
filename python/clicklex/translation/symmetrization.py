"""One alignment from the two directions', by grow-diag-final-and (Koehn and others, 2005)."""

import numpy as np

from clicklex.compiled import compiled
from clicklex.translation.alignment import UNALIGNED
from clicklex.translation.sentences import Integers

# For each source word, a bit for each word of its target.
Links = Integers


@compiled
def symmetrize(
    source_starts: Integers, target_starts: Integers, of_sources: Integers, of_targets: Integers
) -> Links:
    """Begin with the links that both directions have, and add some of those that only one has."""
    links = np.zeros(len(of_sources), np.int32)
    either = np.zeros(len(of_sources), np.int32)
    for pair in range(len(source_starts) - 1):
        first, end = source_starts[pair], source_starts[pair + 1]
        first_target = target_starts[pair]
        linked_targets = 0
        for target in range(target_starts[pair + 1] - first_target):
            if of_targets[first_target + target] != UNALIGNED:
                either[first + of_targets[first_target + target]] |= 1 << target
        for source in range(first, end):
            if of_sources[source] != UNALIGNED:
                links[source] = either[source] & (1 << of_sources[source])
                either[source] |= 1 << of_sources[source]
                linked_targets |= links[source]

        # Grow to neighbours, diagonal ones too, while one of the two words is still free.
        is_growing = True
        while is_growing:
            is_growing = False
            for source in range(first, end):
                near = (
                    links[max(source - 1, first)] | links[source] | links[min(source + 1, end - 1)]
                )
                candidates = either[source] & (near << 1 | near | near >> 1)
                if links[source]:
                    candidates &= ~linked_targets
                if candidates:
                    links[source] |= candidates & -candidates
                    linked_targets |= links[source]
                    is_growing = True

        # Finally, links that stand alone, if both words are free.
        for source in range(first, end):
            candidates = either[source] & ~linked_targets
            if candidates and not links[source]:
                links[source] = candidates & -candidates
                linked_targets |= links[source]
    return links
