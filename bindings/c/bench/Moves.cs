// As moves.rs.
using System;
using System.Diagnostics;
using Pixelstep;

internal static class Moves
{
    private const int Bodies = 100, Ticks = 300, Rounds = 40;

    private static void Main()
    {
        World start = Stage.Open("levels/lifts.tmx", null, OpenAs.WithoutHeroes).World;
        var ids = new Id[Bodies];
        for (int i = 0; i < Bodies; i++)
            ids[i] = start.Add(Kind.Body, Shape.Rect(8, 12), 20 + 5 * i, 60);

        var least = new long[Ticks];
        var speeds = new float[Bodies];
        Array.Fill(least, long.MaxValue);
        ulong checksum = 0;
        for (int round = 0; round < Rounds; round++)
        {
            World world = start.Clone();
            Array.Fill(speeds, 1.5f);
            for (int tick = 0; tick < Ticks; tick++)
                least[tick] = Math.Min(least[tick], Time(world, ids, speeds, tick));
            checksum = world.Checksum;
        }
        double sum = 0;
        foreach (long time in least)
            sum += time * 1e9 / Stopwatch.Frequency;
        Console.WriteLine(FormattableString.Invariant($"{sum / (Ticks * Bodies):F1} {checksum:x16}"));
    }

    private static long Time(World world, Id[] ids, float[] speeds, int tick)
    {
        long began = Stopwatch.GetTimestamp();
        for (int i = 0; i < Bodies; i++)
        {
            if (world.MoveBody(ids[i], speeds[i], (tick + i) % 30 == 0 ? -9 : 2).BlockedX != null)
                speeds[i] = -speeds[i];
        }
        return Stopwatch.GetTimestamp() - began;
    }
}
