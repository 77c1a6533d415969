package io.tracklight.operators.fence.index;

import io.tracklight.operators.crs.Ground;
import java.util.Arrays;

/** Measures how far fences are, and finds those that a path meets, across the antimeridian too. For one thread. */
public final class EdgeSearch {
    /** Up to this many metres the ground is as good as flat. */
    private static final double FLAT_METRES = 100;

    /** Further out, a flat distance within this share of the limit is measured again on the ellipsoid. */
    private static final double DOUBT = 0.05;

    private final double[] vertices;
    private final CellWalk walk;
    private final Ground ground;
    private final Ints met = new Ints();

    // The nearest point so far.
    private double squaredMetres;
    private double nearestX;
    private double nearestY;

    EdgeSearch(double[] vertices, CellWalk walk, Ground ground) {
        this.vertices = vertices;
        this.walk = walk;
        this.ground = ground;
    }

    /**
     * Whether the fence's boundary is less than that many metres from the position.
     *
     * @param inside whether the fence holds the position; edges along the rim of the map are then no boundary
     */
    public boolean isNearEdge(int fence, double x, double y, double metres, boolean inside) {
        double doubt = metres > FLAT_METRES ? DOUBT * metres : 0;
        double reach = metres + doubt;
        Ground.Scale scale = ground.scaleAt(x, y);
        squaredMetres = Double.POSITIVE_INFINITY;
        approach(fence, x, y, scale, reach, inside);
        if (Math.abs(x) + reach * scale.xPerMetre() > ground.worldWidth() / 2) {
            approach(fence, x - Math.copySign(ground.worldWidth(), x), y, scale, reach, inside);
        }
        double flat = Math.sqrt(squaredMetres);
        return (Math.abs(flat - metres) < doubt ? ground.metres(x, y, nearestX, nearestY) : flat) < metres;
    }

    private void approach(int fence, double x, double y, Ground.Scale scale, double reach, boolean inside) {
        walk.around(x, y, reach * scale.xPerMetre(), reach * scale.yPerMetre(), fence);
        int[] runs = walk.runs.values;
        for (int run = 0; run < walk.runs.size; run += 3) {
            for (int edge = runs[run]; edge < runs[run + 1]; edge++) {
                if (!(inside && isOnRim(edge))) {
                    approach(edge, x, y, scale);
                }
            }
        }
    }

    private boolean isOnRim(int edge) {
        double x = vertices[2 * edge];
        double y = vertices[2 * edge + 1];
        return (x == vertices[2 * edge + 2] && Math.abs(x) >= ground.worldWidth() / 2)
                || (y == vertices[2 * edge + 3] && ground.isGeographic() && Math.abs(y) >= 90);
    }

    private void approach(int edge, double x, double y, Ground.Scale scale) {
        double fromX = vertices[2 * edge];
        double fromY = vertices[2 * edge + 1];
        double alongX = vertices[2 * edge + 2] - fromX;
        double alongY = vertices[2 * edge + 3] - fromY;
        double east = scale.east(fromX - x, fromY - y);
        double north = scale.north(fromX - x, fromY - y);
        double alongEast = scale.east(alongX, alongY);
        double alongNorth = scale.north(alongX, alongY);
        double length = alongEast * alongEast + alongNorth * alongNorth;
        double share = length == 0 ? 0 : Math.min(Math.max(-(east * alongEast + north * alongNorth) / length, 0), 1);
        east += share * alongEast;
        north += share * alongNorth;
        if (east * east + north * north < squaredMetres) {
            squaredMetres = east * east + north * north;
            nearestX = fromX + share * alongX;
            nearestY = fromY + share * alongY;
        }
    }

    /** Finds the fences whose boundaries the straight path meets, going the short way round, and returns how many. */
    public int followPath(double fromX, double fromY, double toX, double toY) {
        met.size = 0;
        if (Math.abs(toX - fromX) > ground.worldWidth() / 2) {
            double turn = Math.copySign(ground.worldWidth(), toX - fromX);
            follow(fromX, fromY, toX - turn, toY);
            follow(fromX + turn, fromY, toX, toY);
        } else {
            follow(fromX, fromY, toX, toY);
        }
        if (met.size < 2) {
            return met.size;
        }
        Arrays.sort(met.values, 0, met.size);
        int count = 0;
        for (int i = 0; i < met.size; i++) {
            if (i == 0 || met.values[i] != met.values[i - 1]) {
                met.values[count++] = met.values[i];
            }
        }
        return count;
    }

    /** One of the fences of the last path, which come by ascending number. */
    public int metFence(int which) {
        return met.values[which];
    }

    private void follow(double fromX, double fromY, double toX, double toY) {
        if (fromX == toX && fromY == toY) {
            return;
        }
        walk.along(fromX, fromY, toX, toY);
        int[] runs = walk.runs.values;
        for (int run = 0; run < walk.runs.size; run += 3) {
            for (int edge = runs[run]; edge < runs[run + 1]; edge++) {
                if (Edges.meets(vertices, edge, fromX, fromY, toX, toY)) {
                    met.add(runs[run + 2]);
                    break;
                }
            }
        }
    }
}
