#nullable enable
using System;
using System.Collections.Concurrent;
using System.Globalization;
using System.IO;

namespace Pixelstep
{
    public sealed unsafe partial class Stage
    {
        // Kept, so that asking on every tick makes no garbage.
        private readonly ConcurrentDictionary<int, Controller> _controllers = new();
        private World? _world;

        /// <summary>Its world, to query, draw and dig, and to move the game's own bodies in between ticks.</summary>
        public World World
        {
            get
            {
                IntPtr world;
                Native.Check(Native.pxs_stage_get_world(Handle, &world));
                return _world ??= new World(new Handle(world, Handle));
            }
        }

        /// <summary>
        /// As <see cref="Open"/>, through a function that gives a file's bytes. For one that cannot be had, it
        /// gives null or throws an <see cref="IOException"/>. A level can name any path, so keep it to one folder.
        /// </summary>
        public static Stage Read(string path, Func<string, byte[]?> read, string? settings = null, OpenAs how = default)
        {
            Native.Text(path, nameof(path));
            Native.Text(settings ?? "", nameof(settings));
            using var files = new Files();
            IntPtr stage;
            Status status;
            while ((status = Native.pxs_stage_read(files.Handle, path, settings, how, &stage)) == Status.NeedsFile)
            {
                string wanted = files.GetWanted();
                do
                {
                    try
                    {
                        files.Add(wanted, read(wanted) ?? throw new FileNotFoundException("there is no such file"));
                    }
                    catch (IOException cause)
                    {
                        files.AddMissing(wanted, cause.Message);
                    }
                }
                while ((wanted = files.GetWanted()).Length > 0);
            }
            Native.Check(status);
            return new Stage(stage);
        }

        /// <summary>Runs one tick with the first hero's input. Gives how many events there were.</summary>
        public int Tick(Controls input) => Tick(new ReadOnlySpan<Controls>(&input, 1));

        /// <summary>
        /// The controller of whichever hero has this number: to animate it, throw it, hook it or change its feel.
        /// </summary>
        public Controller GetController(int hero)
        {
            IntPtr controller;
            Native.Check(Native.pxs_stage_get_controller(Handle, hero, &controller));
            return _controllers.TryGetValue(hero, out Controller known)
                ? known
                : _controllers[hero] = new Controller(new Handle(controller, Handle));
        }

        /// <summary>Changes a setting that is a number, in play and for every hero.</summary>
        public void Set(string name, double value) => Set(name, value.ToString("R", CultureInfo.InvariantCulture));

        /// <summary>Switches a setting on or off, in play and for every hero.</summary>
        public void Set(string name, bool value) => Set(name, value ? "true" : "false");
    }
}
