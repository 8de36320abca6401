// Runs from the repository's root, on .NET and on Mono, whose compiler has only C# 7.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using Pixelstep;

internal static class Program
{
    private static void Main(string[] args)
    {
        // A decimal comma must not reach the library.
        var comma = (CultureInfo)CultureInfo.InvariantCulture.Clone();
        comma.NumberFormat.NumberDecimalSeparator = ",";
        CultureInfo.CurrentCulture = comma;

        Replay(args[0]);
        Action[] tests = { MovesAndQueries, Rollback, Mistakes, Levels, TheKeep, ATickMakesNoGarbage, Lifetimes };
        foreach (Action test in tests)
            test();
        Console.WriteLine($"C#: {tests.Length} tests passed");
    }

    private static void Check(bool holds, [CallerLineNumber] int line = 0)
    {
        if (!holds)
            throw new InvalidOperationException($"The check in line {line} failed.");
    }

    private static T Throws<T>(Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T error)
        {
            return error;
        }
        throw new InvalidOperationException($"There was no {typeof(T)}.");
    }

    private static Status Refusal(Action action) => Throws<PixelstepException>(action).Status;

    // Plays bindings/replay, from the lines that replay.jq makes of it.
    private static void Replay(string path)
    {
        var world = new World();
        var ids = new Dictionary<string, Id>();
        Controller hero = null;
        int steps = 0;
        foreach (string[] words in File.ReadLines(path).Select(line => line.Split(' ')))
        {
            Func<int, int> whole = at => int.Parse(words[at], CultureInfo.InvariantCulture);
            Func<int, float> real = at => float.Parse(words[at], CultureInfo.InvariantCulture);
            Func<Shape> shape = () => Shape.FromText(words.Last().Replace('/', '\n'));
            if (words[0] == "add")
            {
                var kind = (Kind)Enum.Parse(typeof(Kind), words[2].Replace("_", ""), ignoreCase: true);
                ids[words[1]] = world.Add(kind, shape(), whole(3), whole(4));
                hero = words[1] == "hero" ? new Controller(ids["hero"]) : hero;
            }
            else if (words[0] == "feel")
                hero.SetFeel(words[1], real(2));
            else if (words[0] == "carve")
                world.Carve(ids["ground"], shape(), whole(1), whole(2));
            else if (words[0] == "reload")
            {
                Controller[] loaded;
                world = World.Load(world.Save(hero), out loaded);
                hero = loaded.Single();
            }
            else
            {
                for (int tick = 0; tick < whole(1); tick++)
                {
                    world.MovePlatform(ids["lift"], real(3), real(4));
                    hero.Update(world, (Controls)whole(2));
                    world.MoveBody(ids["crate"], real(5), real(6));
                }
                Check(world.GetPosition(ids["hero"]).Equals(new PixelPoint(whole(7), whole(8))));
                Check(world.Checksum.ToString("x16") == words[9]);
                steps++;
            }
        }
        Check(steps > 0);
        Console.WriteLine($"C#: the replay's {steps} checksums match");
    }

    private static void MovesAndQueries()
    {
        // An oval, upside down on a one-way ramp that is a lift.
        var world = new World();
        PixelPoint[] corners = { new PixelPoint(0, 64), new PixelPoint(64, 0), new PixelPoint(64, 64) };
        Id ramp = world.Add(Kind.OneWay, Shape.Polygon(corners).FlipY(), 0, 0);
        Id coin = world.Add(Kind.Sensor, Shape.FromRgba(1, 1, new byte[] { 0, 0, 0, 255 }), 12, 30);
        Id body = world.Add(Kind.Body, Shape.Ellipse(8, 12).SetOrigin(4, 6), 12, 40);
        world.SetDown(ramp, Side.Top);
        world.SetDown(body, Side.Top);
        world.SetRule(body, "stop_at_ledges", true);
        Moved moved = world.MoveBody(body, 0, -40);
        Check(moved.Floor == ramp && moved.BlockedX == null && moved.SideY == Side.Top && !moved.Stuck);
        Check(moved.SensorCount == 1 && world.GetSensors().Single() == coin);
        Check(world.MovePlatform(ramp, 5, 0).X == 5 && world.GetPosition(body).X == 17);
        Check(world.GetFloorSlope(body)?.Rise == 1 && world.GetFloorVelocity(body).X == 5);
        Check(world.GetRule(body, "stop_at_ledges").Kind == ValueKind.Bool);

        Check(world.CastRay(17, 99, 17, -9)?.Id == body && world.CastRay(-9, 0, -9, 9) == null);
        Check(world.CastRay(17, 99, 17, -9, Filter.All.Excluding(coin).Excluding(body))?.Id == ramp);
        Check(world.CastRayAll(17, 99, 17, -9).Length == 2 && world.CastRay(17, 99, 17, -9, Filter.Blocking) == null);
        Check(world.OverlapsRect(0, 0, 99, 99, Filter.Bodies).Single() == body);
        Check(world.OverlapsRect(0, 0, 99, 99, default(Filter).WithLayers(0)).Length == 0);
        world.SetTag(body, ulong.MaxValue);
        ColliderInfo info = world.GetCollider(body);
        Check(info.Tag == ulong.MaxValue && info.Enabled && info.AttachedTo == null && info.Frame.Height == 12);
        Check(world.GetShape(coin).Info.PixelCount == 1 && world.MoveBouncing(body, 0, -4, 1, 0).Hit == ramp);
    }

    private static void Rollback()
    {
        var world = new World();
        world.Add(Kind.Solid, Shape.Rect(200, 8), 0, 12);
        var hero = new Controller(world.Add(Kind.Body, Shape.Rect(8, 12), 0, 0));
        World saved = world.Clone();
        for (int tick = 0; tick < 20; tick++)
            hero.Update(world, Controls.None.WithStick(0.5f, 0));
        Check(hero.State.Velocity.X == 0.75f && hero.State.Stance == Stance.Grounded && hero.State.Bumped == null);

        Controller[] loaded;
        Check(World.Load(world.Save(), out loaded).Checksum == world.Checksum && loaded.Length == 0);
        World.Load(world.Save(hero, hero.Clone(), hero), out loaded);
        Check(loaded.Length == 3 && loaded[2].Checksum == hero.Checksum && saved.Checksum != world.Checksum);
        world.CopyFrom(saved);
        Check(saved.Checksum == world.Checksum);
    }

    private static void Mistakes()
    {
        var world = new World();
        Shape shape = Shape.Rect(4, 4);
        Id body = world.Add(Kind.Body, shape, 0, 0), removed = world.Add(Kind.Body, shape, 0, 0);
        world.Add(Kind.Solid, shape, 0, 4);
        world.Remove(removed);
        ulong before = world.Checksum;

        Check(Throws<PixelstepException>(() => world.MoveBody(removed, 1, 0)).Message.StartsWith($"{removed} is stale"));
        Check(Refusal(() => world.MoveBody(default(Id), 1, 0)) == Status.StaleId);
        Check(Refusal(() => world.MoveBody(body, float.NaN, 0)) == Status.BadArgument);
        Check(Refusal(() => world.Add(Kind.Body | Kind.Solid, shape, 0, 0)) == Status.BadArgument);
        Check(Refusal(() => world.SetRule(body, "slope", 1)) == Status.BadSetting);
        Check(Refusal(() => world.GetColliders(new Id[1])) == Status.ShortBuffer);
        Controller[] none;
        Check(Refusal(() => World.Load(new byte[0], out none)) == Status.BadSave);
        Throws<ArgumentNullException>(() => world.Add(Kind.Body, null, 0, 0));
        Throws<ArgumentNullException>(() => Shape.FromText(null));
        Throws<ArgumentException>(() => Shape.FromText("#\0#"));
        Throws<ArgumentOutOfRangeException>(() => world.OverlapsRect(0, 0, -1, 1));
        Throws<InvalidOperationException>(() => Enumerable.Repeat(body, 9).Aggregate(Filter.All, (it, id) => it.Excluding(id)));
        shape.Dispose();
        shape.Dispose();
        Throws<ObjectDisposedException>(() => world.Add(Kind.Body, shape, 0, 0));
        Check(world.Checksum == before);
    }

    private static void Levels()
    {
        var asked = new List<string>();
        Stage stage = Stage.Read("levels/lifts.tmx", path => { asked.Add(path); return File.ReadAllBytes(path); });
        Check(asked.Contains("levels/tiles.tsx") && stage.Checksum == Stage.Open("levels/lifts.tmx").Checksum);
        Check(Throws<PixelstepException>(() => Stage.Read("caf\u00e9.tmx", path => null)).Message.Contains("caf\u00e9.tmx"));
        Check(Refusal(() => Stage.Read("gone.tmx", File.ReadAllBytes)) == Status.BadLevel);
        Check(Refusal(() => Stage.Read("", path => null)) == Status.BadLevel);

        LevelObject ferry = stage.GetObjects(0).Single(it => it.Name == "Ferry");
        Check(stage.GetProperty(0, ferry.Index, "speed").Number == 0.5 && stage.GetProperty(0, null, "speed") == null);
        Check(stage.GetRooms().Single().TileSize == 16 && stage.RoomAt(-500, 0) == null && stage.GetWarnings() == "");
        stage.Set("run_speed", 2.5);
        stage.Set("wall_jump", false);
        Check(stage.Get("run_speed").Number == 2.5 && stage.GetController(0).GetFeel("wall_jump").Number == 0);
        for (int tick = 0; tick < 30; tick++)
            stage.Tick(Controls.Right | Controls.Up);
        Check(stage.GetController(0).State.Stance == Stance.Climbing);
        Check(stage.GetThing(stage.GetHeroSensors(0).Single()).Role == Role.Ladder);

        Stage later = Stage.Open("levels/lifts.tmx");
        later.Load(stage.Save());
        Check(later.Checksum == stage.Checksum && Stage.LevelOfSave(stage.Save()) == stage.GetRooms()[0].Name);
        stage.Dispose();
        Check(ferry.ClassName == "moving_platform");
    }

    private static void TheKeep()
    {
        Stage stage = Stage.Open("levels/keep.tmx");
        Search search = Search.OnStage(stage, 0);
        search.AddExit(32, 155);
        search.SetAirControl(false);
        Reach reach = search.Run();
        var events = new List<StageEvent>();
        foreach (Controls input in reach.GetRoute(0))
        {
            stage.Tick(input);
            events.AddRange(stage.GetEvents());
        }
        StageEvent key = events.First(it => it.Kind == EventKind.Collected);
        Check(key.Hero == 0 && stage.GetObject(key.Room, key.Object.Value).ClassName == "red_key");
        Check(reach.IsComplete && reach.GetGoals()[0].IsReached && events.Any(it => it.Kind == EventKind.Finished));
    }

    private static void ATickMakesNoGarbage()
    {
        Stage stage = Stage.Open("levels/lifts.tmx");
        Id body = stage.World.Add(Kind.Body, Shape.Rect(8, 12), 100, 170);
        var enemy = new Controller(stage.World.Add(Kind.Body, Shape.Rect(8, 12), 100, 170));
        var events = new StageEvent[16];
        var ids = new Id[16];
        long before = 0, met = 0;
        for (int tick = 0; tick < 200; tick++)
        {
            before = tick == 1 ? GC.GetAllocatedBytesForCurrentThread() : before;
            stage.Tick(tick % 40 < 20 ? Controls.Jump : Controls.None);
            met += stage.GetEvents(events) + stage.GetController(0).State.AirJumpsLeft;
            enemy.Update(stage.World, Controls.Right);
            stage.World.MoveBody(body, 1, 2);
            met += stage.World.GetSensors(ids) + stage.World.Overlaps(body, Filter.Bodies, ids);
        }
        Check(GC.GetAllocatedBytesForCurrentThread() == before && met > 20);
    }

    private static void Lifetimes()
    {
        // On a thread of its own, since Mono takes any number on a stack for a reference.
        World world = null;
        var thread = new System.Threading.Thread(() =>
        {
            world = Stage.FromText("@.\n##").World;
            for (int i = 0; i < 1000; i++)
                world.Clone();
        });
        thread.Start();
        thread.Join();
        GC.Collect();
        GC.WaitForPendingFinalizers();
        world.Dispose();
        Check(NativeObject.LiveCount < 100 && world.GetColliders().Length > 0);

        Stage stage = Stage.FromText("@.\n##");
        Controller controller = stage.GetController(0);
        stage.Dispose();
        Check(Refusal(controller.Jump) == Status.BadHandle);
        Throws<ObjectDisposedException>(() => stage.Tick(Controls.None));
    }
}
