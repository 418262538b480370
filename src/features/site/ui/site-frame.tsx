import { Button } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { LANDING_PAGES } from "~/features/accounts/landing";
import type { Role } from "~/platform/roles";
import { Brand } from "~/ui/brand";
import classes from "./site-frame.module.css";

export function SiteFrame({ viewerRole, children }: { viewerRole: Role | undefined; children: ReactNode }): ReactNode {
  return (
    <>
      <header className={classes.header}>
        <Brand />
        <nav aria-label="Main">
          <Link to="/#programs" className={classes.secondary}>
            Programs
          </Link>
          <Link to="/#how-it-works" className={classes.secondary}>
            How it works
          </Link>
          {viewerRole ? <Link to={LANDING_PAGES[viewerRole]}>Dashboard</Link> : <Link to="/login">Log In</Link>}
          {viewerRole !== "employer" && viewerRole !== "university" && (
            <Button component={Link} to="/future-cohorts" px="sm">
              Apply Now
            </Button>
          )}
        </nav>
      </header>
      <main id="main" tabIndex={-1} className={classes.main}>
        {children}
      </main>
      <footer className={classes.footer}>
        <div>
          <Brand />
          <nav aria-label="Footer">
            <Link to="/">Home</Link>
            <Link to="/future-cohorts">Application</Link>
            <Link to="/bc-exam-start">Assessment</Link>
            <Link to="/privacy-policy">Privacy Policy</Link>
          </nav>
        </div>
      </footer>
    </>
  );
}
