"""Reading order: down each column in turn, between whatever spans the columns."""

from collections.abc import Callable

from fnsum.layout.paragraphs import Cluster

_OVERLAP = 2.0  # points by which clusters may seem to touch and still be apart
_MAX_DEPTH = 30


def reading_order(clusters: list[Cluster], depth: int = 0) -> list[Cluster]:
    if len(clusters) < 2:
        return clusters
    parts = _columns(clusters)
    if len(parts) == 1:
        parts = _bands(clusters)
    if len(parts) == 1 or depth > _MAX_DEPTH:
        return _untangled(clusters)
    return [cluster for part in parts for cluster in reading_order(part, depth + 1)]


def _apart(
    clusters: list[Cluster], extent: Callable[[Cluster], tuple[float, float]]
) -> list[list[Cluster]]:
    parts: list[list[Cluster]] = []
    reach = float("-inf")
    for cluster in sorted(clusters, key=extent):
        start, end = extent(cluster)
        if start > reach - _OVERLAP:
            parts.append([])
        parts[-1].append(cluster)
        reach = max(reach, end)
    return parts


def _columns(clusters: list[Cluster]) -> list[list[Cluster]]:
    return _apart(clusters, lambda cluster: (cluster.left, cluster.right))


def _bands(clusters: list[Cluster]) -> list[list[Cluster]]:
    """Strips across the page. Gaps that merely line up in neighbouring columns do not part them."""
    bands: list[list[Cluster]] = []
    for strip in _apart(clusters, lambda cluster: (cluster.top, cluster.bottom)):
        if bands and len(_columns(bands[-1])) > 1 and len(_columns(bands[-1] + strip)) > 1:
            bands[-1] += strip
        else:
            bands.append(strip)
    return bands


def _untangled(clusters: list[Cluster]) -> list[Cluster]:
    """Where no straight cut parts them, such as text that runs round a picture's caption."""
    waiting = sorted(clusters, key=lambda cluster: (cluster.left, cluster.top))
    if len(waiting) > 200:
        return sorted(clusters, key=lambda cluster: (cluster.top, cluster.left))
    ordered = []
    while waiting:
        free = (
            cluster
            for cluster in waiting
            if not any(
                o.top < cluster.top and o.left < cluster.right and cluster.left < o.right
                for o in waiting
            )
        )
        ordered.append(next(free))
        waiting = [cluster for cluster in waiting if cluster is not ordered[-1]]
    return ordered
