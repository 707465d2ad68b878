"""A binary heap of (key, item) in the rows of an array, with the least key on top. The caller keeps its size."""

from ...state.compiling.kernels import kernel
from ...state.tables.records import Grid


@kernel
def push(heap: Grid, size: int, key: int, item: int) -> None:
    """Add to a heap that has `size` entries beforehand."""
    row = size
    while row and heap[(row - 1) // 2, 0] > key:
        heap[row, 0], heap[row, 1] = heap[(row - 1) // 2, 0], heap[(row - 1) // 2, 1]
        row = (row - 1) // 2
    heap[row, 0], heap[row, 1] = key, item


@kernel
def pop(heap: Grid, size: int) -> None:
    """Drop the top of a heap that has `size` entries left afterwards."""
    row = 0
    while 2 * row + 1 < size:
        child = 2 * row + 1
        child += (child + 1 < size) & (heap[child + 1, 0] < heap[child, 0])  # no branch: it could not be predicted
        if heap[child, 0] >= heap[size, 0]:
            break
        heap[row, 0], heap[row, 1] = heap[child, 0], heap[child, 1]
        row = child
    heap[row, 0], heap[row, 1] = heap[size, 0], heap[size, 1]
