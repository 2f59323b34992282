"""Clusters random points with k-means, in two kernels of its own and the array algorithms.

Usage: k_means.py [POINTS [CLUSTERS]]
"""

import argparse

import clframe as cl

SOURCE = """
kernel void assign(global const float2* points, global const float2* centres, int centre_count,
                   global int* labels, global float* errors) {
    size_t i = get_global_id(0);
    float least = INFINITY;
    for (int c = 0; c < centre_count; c++) {
        float2 apart = points[i] - centres[c];
        if (dot(apart, apart) < least) {
            least = dot(apart, apart);
            labels[i] = c;
        }
    }
    errors[i] = least;
}

// Finds where each cluster starts and stops among the sorted labels.
kernel void find_runs(global const int* labels, global int* starts, global int* stops) {
    int i = get_global_id(0);
    if (i == 0 || labels[i - 1] != labels[i]) starts[labels[i]] = i;
    if (i + 1 == get_global_size(0) || labels[i + 1] != labels[i]) stops[labels[i]] = i + 1;
}
"""
MOST_ROUNDS = 100


def make_points(queue: cl.CommandQueue, count: int, clusters: int) -> cl.DeviceArray:
    """Clouds of points round a circle, which overlap a little."""
    noise = queue.random(count, cl.Float2, seed=2024, distribution="normal")
    return queue.elementwise(
        "noise + radius * (float2)(cospi(2.0f * (i % k) / k), sinpi(2.0f * (i % k) / k))",
        noise=noise,
        radius=cl.Float(0.7 * clusters),
        k=cl.Int(clusters),
        out=noise,
    )


def k_means(points: cl.DeviceArray, clusters: int) -> tuple[cl.DeviceArray, cl.DeviceArray, float]:
    """The centres, each point's label, and the sum of the squared distances to the centres."""
    queue, count = points.queue, points.size
    program = queue.context.build(SOURCE)
    assign, find_runs = program["assign"], program["find_runs"]
    centres = queue.create_array(clusters, cl.Float2)
    labels, errors = queue.create_array(count, cl.Int), queue.create_array(count, cl.Float)

    # Each first centre is the point that is farthest from those before it.
    centres[0] = points[0]
    for known in range(1, clusters):
        assign.launch(queue, count, points, centres, known, labels, errors)
        centres[known] = points[errors.argmax()]

    assign.launch(queue, count, points, centres, clusters, labels, errors)
    for _ in range(MOST_ROUNDS):
        # Sorting by label makes each cluster a slice, whose mean is its new centre.
        sorted_labels, grouped = labels.sorted(points)
        starts, stops = queue.zeros(clusters, cl.Int), queue.zeros(clusters, cl.Int)
        find_runs.launch(queue, count, sorted_labels, starts, stops)
        for cluster, (start, stop) in enumerate(zip(starts.tolist(), stops.tolist(), strict=True)):
            if stop > start:
                total = grouped[start:stop].reduce_on_device("a + b")
                queue.elementwise("s / n", s=total, n=cl.Float(stop - start), out=centres[cluster])

        before = labels.copy()
        assign.launch(queue, count, points, centres, clusters, labels, errors)
        if queue.elementwise("a != b", a=before, b=labels).sum() == 0:
            break
    return centres, labels, float(errors.sum())


def main() -> None:
    parser = argparse.ArgumentParser(description="Clusters random points with k-means.")
    parser.add_argument("points", type=int, nargs="?", default=200_000)
    parser.add_argument("clusters", type=int, nargs="?", default=6)
    arguments = parser.parse_args()
    if not 0 < arguments.clusters <= arguments.points < 2**31:
        parser.error("give at least one cluster, at least as many points, and fewer than 2**31")

    queue = cl.Context(cl.Device.preferred()).create_command_queue()
    points = make_points(queue, arguments.points, arguments.clusters)
    centres, labels, error = k_means(points, arguments.clusters)
    for cluster, (x, y) in enumerate(centres.tolist()):
        members = labels.select("x == cluster", cluster=cluster).size
        print(f"cluster {cluster}: {members} points round ({x:.3f}, {y:.3f})")
    print(f"mean squared distance: {error / arguments.points:.4f}")


if __name__ == "__main__":
    main()
