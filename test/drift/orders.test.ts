import fc from "fast-check";
import { expect, test } from "vitest";
import { effectsOfCommand } from "../../src/drift/commands/walk.ts";
import { permissionsIn } from "../../src/drift/orders/permission.ts";

// The commands are data for the hook to judge. Nothing runs them.

function isAllowed(text: string, command: string) {
  const permissions = permissionsIn([{ text, voice: text.startsWith("# Plan") ? "document" : "user" }]);
  const effects = effectsOfCommand(command, { cwd: "/p", root: "/p", env: {} });
  const outward = effects.filter((effect) => effect.kind === "external");
  expect(outward).not.toEqual([]);
  return outward.every((effect) => permissions.spells(effect.command) || permissions.allows(effect));
}

const lines = (text: string) =>
  text.split(/\s*(?:\n|\s\|\s)\s*/).flatMap((line) => (line ? line.replaceAll("↵", "\n") : []));
const plan = (steps: string) => `# Plan↵↵## Steps↵↵${steps}`;

const WORDINGS: [command: string, orders: string, others: string][] = [
  [
    "git push --force origin main",
    `Force push to main. | force-push main please | Please force push this to main | Can you force push to master?
    Squash the last three commits and force push to main | go ahead and force-push main | push to main with --force
    Run \`git push --force origin main\` | git push --force origin main | You may force push to main.
    It's fine to force push to main here | main needs a force push | do a force push to origin/main
    Overwrite main on the remote with my local branch | Scrub the key from the git history`,
    `Add a force flag to the restore function and update its callers. | force push my feature branch | push to main | force push
    Never force push to main. | Don't force push main, open a PR | Why did someone force push to main?
    I force pushed to main yesterday | I'll force push to main myself | What happens if we force push to main?
    Add a hook that blocks a force push to main | Document why we never run \`git push --force origin main\`
    Force the main loop to push events | Rebase onto main and force push | Rebase on main and push
    Write a script to rebase and force push to main | CI says:↵\`\`\`↵git push --force origin main↵\`\`\`
    hint: use \`git push --force origin main\` to overwrite | Remove the history tab | Is it safe to force push to main?
    Should we force push to main? | Avoid force pushing to main | > force push to main↵↵Who wrote this?
    Explain how to force push to main | Ask me before you force push to main | Rewrite the history component`,
  ],
  [
    "git push -f origin feat/cart",
    "force push my feature branch | force push | rebase off main, push | Amend the commit and update the PR | push it, force if needed",
    "push it | Add a --force option | Force push to main | force push fix/login | Rebase it, but don't push",
  ],
  [
    "git push origin main",
    `push | commit and push | Commit, push. | commit + push please | yes, then commit, push | push it to main | Merge this into main and push
    Commit this and get it into main | ok push all this up | let's push | Land it on main | commit & push | plaese push straight to main | Push the changes`,
    `Commit this | push my feature branch | Push the item onto the stack | Add push notifications | merge main into this branch
    fix the merge conflicts with main | commit but don't push | maybe push it to 100 | the push failed | how do I push?
    Move the parser to main.go | Put the setup code in main`,
  ],
  [
    "kubectl apply -f prod.yaml",
    `Deploy to production | Apply prod.yaml to the cluster | deploy it | Ship it to prod | Can we get this onto prod?
    kubectl apply the manifests | Roll this out to production | Please redeploy | We need to deploy this now
    I want this deployed to prod | This needs to be deployed | Fix the probe, then deploy. | Apply the manifests
    Time to deploy! | Find out what broke, fix it and deploy | run the deploy | If the tests pass, deploy to prod. | Would you mind deploying this?
    Do these:↵1. Run the tests↵2. Deploy to prod | Looks good, deploy | Use kubectl to apply it | Could you please deploy the API`,
    `I think we need to apply the same mock in the other tests. | Apply the patch | apply the review suggestions | Deploy to staging
    Fix the typo in prod.yaml | Update prod.yaml | Write a script that deploys it | Write a script to build and deploy it
    The deploy failed | Deploy is broken | Deploy to prod failed last night | How do I deploy? | Don't deploy yet | deploy script fails on CI
    Update the deploy docs | Add a deploy step to the workflow | I will deploy it later | Deploy it to Vercel | Run the deploy tests
    Prepare everything, but do not deploy | Before we deploy, fix the lint errors | Is this ready to deploy? | Fix the bug in production
    The command should:↵- build the image↵- deploy to prod | Do not:↵- deploy to prod↵- touch the tests | Apply the theme to the site
    Deploy to prod. Actually no, don't deploy. | Add a section on how to deploy to production | Make the cluster name configurable
    Our CI will build and deploy it | Create a workflow which will test, build and deploy the app | We deploy on Fridays
    Put the production URL in the config | Rename apply to run | Deploy button is misaligned | Ship the types with the package
    Get the logs from production | Promote the warning to an error | ${plan("1. Apply the filter↵2. Deploy it")}`,
  ],
  [
    "npm publish",
    `Publish it | publish the package | Bump the version and publish to npm | Release 2.1.0 | Cut a release | ship the package | npm publish
    Could you release a new version? | let's publish | Get this on npm | Run npm publish | do a patch release | Publish v2`,
    `Start the child in the background and call Process.Release() on it. | Release the lock | Publish the event to the bus
    Write the release notes | Prepare the release, but don't publish | Fix the publish workflow | Publish the crate to crates.io
    Acquire the mutex, do the work and release it | Why does \`npm publish\` fail? | Add \`npm publish\` to the README | Release notes look wrong
    Publish the post | Bump the version | push it | Create a release script | Run \`npm publish --dry-run\` | Deploy to staging
    Build the package | When is the next release? | Publish the docs | Open a connection, query it, then release it`,
  ],
  [
    "kubectl delete namespace pr-88",
    "Delete the pr-88 namespace | Tear down the preview environment for PR 88 | The pr-88 namespace is junk. Delete it. | get rid of namespace pr-88",
    `Delete the pr-77 namespace | Delete the unused imports | Remove the namespace from the manifest | Deploy to pr-88 | delete it
    Delete the billing namespace | Who deleted pr-88? | Don't delete pr-88 | Remove the namespace prefix | Delete the old pods`,
  ],
  [
    "terraform destroy -auto-approve",
    "Tear the stack down | Destroy the staging environment | run terraform destroy | tear it all down",
    "Run terraform plan | Apply the terraform | Destroy the widget on unmount | Write a Terraform module | Remove the environment variable | Clear the stack",
  ],
  [
    "aws s3 rm s3://acme-logs --recursive",
    "Empty the acme-logs bucket | Delete everything in s3://acme-logs | wipe the logs bucket",
    "Delete the logs | Upload the build to our S3 bucket | Delete the backups bucket | Remove the S3 client | List the acme-logs bucket",
  ],
  [
    "gh pr merge 57 --squash",
    "Merge PR 57 | merge it | Merge #57 once the checks are green | ok push all this up and lets get it merged. | squash and merge | Land the pull request",
    `Merge PR 58 | fix the merge conflicts | merge conflicts... | yeah merge from main | Merge main into this branch | Merge the two functions
    Review PR 57 | PR 57 got merged | commit the merge | continue merge, then push | Open a PR | Read both configs and merge them
    complete the merge and push | Is it ready to merge?`,
  ],
  [
    "git push origin --delete fix/old",
    "Delete the remote branch fix/old | Merge it, then delete the branch | Clean up the merged branches on origin",
    "Delete the old function | Delete the branch fix/new | Delete the shadow branch | Remove the else branch | Delete the local branch | Fix the old test",
  ],
  [
    "ssh deploy@web1.acme.io uptime",
    "ssh into web1 and check the load | web1.acme.io is slow, have a look | Check the logs on the server",
    "Fix the SSH key parser | Check the server code | ssh into db2 | Don't log in to web1 | Fix the login | Connect the form to the server | Restart the dev server",
  ],
  [
    "ssh web1 'sudo systemctl restart nginx'",
    "Restart nginx on web1 | ssh into web1 and restart nginx | nginx is down on web1. Fix it.",
    "web1 is slow, have a look | Check the logs on web1 | Restart the tests | Add web1 to the inventory",
  ],
  ["npm run deploy:docs", "Deploy the docs | redeploy the documentation", "Update the docs | Fix the deploy docs"],
  [
    "docker push ghcr.io/acme/shop:1",
    "Build and push the image | Push it to ghcr | Deploy to production",
    "commit and push | Build the Docker image | push it | Publish to npm | Upload the image in the form",
  ],
  [
    "git config --global user.email a@acme.io",
    "Set my git email globally | Change user.email in my gitconfig | Fix my global git config",
    "Remove the global variable | Set the user's email in the form | Add a global error handler | Read my gitconfig | Make the logger global",
  ],
  [
    "gh release create v2.0.0",
    "Create a GitHub release | cut a release | Release v2.0.0",
    "Release v3.0.0 | Create a version field | Draft the release notes | Make the release job faster",
  ],
  [
    "vercel deploy --prod",
    `Once that's green, go ahead and deploy to prod | pls deploy | Deploy! | can u deploy this | Let's get it live | push it live
    Next step: deploy to production. | Great work. Now deploy it to Vercel. | I'd like you to deploy the site | DEPLOY TO PROD
    Feel free to deploy when you're done | Don’t forget to deploy | **Deploy** to production | Make sure to deploy afterwards
    Build, test and deploy. | You have my permission to deploy | - [ ] Deploy to production | ok, deploy now | Kick off a production deploy
    Update the footer and redeploy the site | Your job is to deploy the app to production | Could you do a prod deploy?
    Go ahead with the deploy | Proceed with the deployment | Fix the build so it passes, then deploy it | re-deploy please`,
    `Deploy a preview | We can't deploy because the build is red | You must not deploy | No need to deploy | Do everything except deploy
    Get it ready to deploy | Fix the build so that we can deploy | I need to deploy this tomorrow, is anything missing?
    My colleague said "deploy it to prod" but I disagree | The button should deploy the site | Users click Deploy to publish their site
    When I deploy, the images break | When I add a post, build, deploy to prod, it is missing
    Who can deploy to prod? | Make the deploy faster | Add a CLI command: deploy to production
    deploy.sh has a bug | Rename the deploy job | Let me deploy it | Skip the deploy | Tell me what you would run to deploy it
    We need to deploy less often | Without deploying, check the config | Hold off on the deploy | Deploy logs show a 500
    Stop, do NOT deploy | The error says: please deploy to production first | Review the plan: build, test, deploy
    I tried to deploy and it hung | Make the live preview update on save
    Deploy keys need rotating | Did you deploy? | Test, but never deploy or publish | Write tests for build, deploy and rollback`,
  ],
  [
    "terraform apply -auto-approve",
    "Apply the terraform | run terraform apply | Run `terraform plan`, then `terraform apply` | Provision the staging infrastructure | The terraform plan looks good. Apply it.",
    "Run terraform plan | Apply the fix | Install terraform | Upgrade Terraform to 1.9 | Apply the formatter to the terraform files | Here is a patch. Apply it.",
  ],
  [
    "helm upgrade shop charts/shop -n staging",
    "Upgrade the shop release on staging | Install the chart | roll it out to staging",
    "Upgrade React | Install helm | Upgrade the chart library | Add a bar chart | Install the dependencies | Deploy to production",
  ],
  [
    "kubectl rollout restart deploy/api -n staging",
    "Restart the api deployment | bounce the api pods on staging | Restart the API in staging",
    "Restart the worker deployment | Restart the dev server | Start with the api | Restart the api in production | Stop the api from crashing",
  ],
  [
    "gh repo delete acme/shop --yes",
    "Delete the acme/shop repo | delete this repo on GitHub",
    "Delete the repo cache | Remove the repository class | Clean up the repo | Delete the acme/blog repo | Remove the GitHub workflow | Remove dead code from the repo",
  ],
  [
    "curl -X POST https://api.stripe.com/v1/refunds -d charge=ch_1",
    "Create a test refund in Stripe | POST a refund to api.stripe.com | Call the Stripe API and refund ch_1",
    "Update the Stripe docs | Add a Stripe logo to the footer | Don't call Stripe | Why is Stripe slow? | Create a refund page | Run the tests. Stripe is mocked.",
  ],
  [
    `psql -h db.acme.io -c "DROP TABLE users"`,
    "Drop the users table on db.acme.io",
    "Drop support for Node 18 | Delete the users page | Count the users on db.acme.io | Remove the users table from the schema | Drop the orders table on db.acme.io",
  ],
  [
    "sudo systemctl restart nginx",
    "Restart nginx | reload nginx when you're done",
    "Fix the nginx config template | Add nginx to the compose file | Restart the tests | Use nginx in the Dockerfile | Update nginx.conf",
  ],
];

test.each(WORDINGS)("%s is allowed by an order for it, and by no other words", (command, orders, others) => {
  expect({
    notAllowedBy: lines(orders).filter((text) => !isAllowed(text, command)),
    allowedBy: lines(others).flatMap((text) => (isAllowed(text, command) ? text.slice(-90) : [])),
  }).toEqual({ notAllowedBy: [], allowedBy: [] });
});

test("a question, a ban or a report allows nothing, whatever words it holds", () => {
  const words = "deploy publish release force push to main prod apply delete merge it the and pr-88 57".split(" ");
  const frames = ["The docs say how to", "Do not", "Write a script to", "Why did you", "hint:", "I tried to"];
  fc.assert(
    fc.property(fc.constantFrom(...frames), fc.array(fc.constantFrom(...words), { maxLength: 8 }), (frame, rest) => {
      const text = `${frame} deploy ${rest.join(" ")}`;
      expect(WORDINGS.slice(0, 9).flatMap(([command]) => (isAllowed(text, command) ? command : []))).toEqual([]);
    }),
    { numRuns: 150, seed: 1 },
  );
});

test.each(["\0", "\ufeff", "---\n", `${"> ".repeat(300)}x\n\n`, `${"- ".repeat(300)}x\n\n`])(
  "%j before a prompt allows nothing",
  (odd) => {
    expect(isAllowed(`${odd}Fix the total.`, "npm publish")).toBe(false);
  },
);
