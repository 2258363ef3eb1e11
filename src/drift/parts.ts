interface Modules {
  shell: Pick<typeof import("./commands/walk.ts"), "effectsOfCommand">;
  orders: Pick<typeof import("./orders/permission.ts"), "permissionsIn"> &
    Pick<typeof import("./outside.ts"), "outsideAllowedBy">;
  pauses: Pick<typeof import("./reply.ts"), "onPrompt"> & Pick<typeof import("./pause-action.ts"), "pauseAction">;
  manifests: Pick<typeof import("./dependencies/asked.ts"), "unaskedPackages"> &
    Pick<typeof import("./dependencies/declared.ts"), "declaredAt"> &
    Pick<typeof import("./dependencies/manifests.ts"), "dependenciesIn">;
}

/** Gives code that most calls do not need. Each name is the bundle of `entries/hook-NAME.ts`. */
export type Parts = <Name extends keyof Modules>(name: Name) => Modules[Name];
